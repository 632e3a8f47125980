/** The TensorFlow.js engine: the same programs in plain ops, a tensor for each buffer, on the current backend. */
// The whole package, because only it registers the gradients of the ops on Node.
import * as tf from '@tensorflow/tfjs';
import { type Computation, type YieldControl, type Engine, type Gram, HALT, type Executable } from '../contract';
import type { MapOp, Matrix, Op, Pass, Products, Reduce, RowCopy } from '../contract';
import type { Gpu } from '../webgpu/device';
import { useGpu } from './backend';
import { evaluator, spread } from './expression';
import { chunksOf, type Read } from './pass';

export interface TfjsOptions {
  /** The most points that go through a network at once. */
  chunkPoints?: number;
}

type Results = Record<string, tf.Tensor>;
/** Computes an operation's results, and may pause between chunks. */
type Step = (read: Read) => Generator<void, Results> | Results;

/** `whole` with `part` written over it from `offset` on. */
function splice(whole: tf.Tensor, offset: number, part: tf.Tensor): tf.Tensor {
  const end = offset + part.size;
  const before = offset > 0 ? [tf.slice(whole, 0, offset)] : [];
  const after = end < whole.size ? [tf.slice(whole, end)] : [];
  return tf.concat([...before, tf.reshape(part, [-1]), ...after]);
}

function compilePass(op: Pass | Gram, chunkPoints: number): Step {
  const chunks = chunksOf(op, chunkPoints);
  const target = op.kind === 'gram' ? op.target : op.gradient;
  return function* (read) {
    const assigned: tf.Tensor[][][] = op.batches.map(() => []);
    let total: tf.Tensor | null = null;
    try {
      for (const chunk of chunks) {
        const before: tf.Tensor | null = total;
        const result: tf.Tensor[][] = tf.tidy(() => {
          const share = chunk.compute(read);
          return [share.assigned, share.total ? [before ? tf.add(before, share.total) : share.total] : []];
        });
        tf.dispose(before ?? []);
        assigned[chunk.batch].push(result[0]);
        total = result[1][0] ?? null;
        yield;
      }
      return tf.tidy(() => {
        const columns = op.batches.flatMap(({ assign }, b) =>
          Object.keys(assign).map((name, k) => [name, tf.concat(assigned[b].map((chunk) => chunk[k]))]),
        );
        return { ...Object.fromEntries(columns), ...(target && total && { [target]: tf.reshape(total, [-1]) }) };
      });
    } finally {
      tf.dispose([assigned, total ?? []]);
    }
  };
}

function compileIndexed(op: MapOp | Reduce): (read: Read) => Results {
  const evaluate = evaluator(Object.values(op.assign));
  const names = Object.keys(op.assign);
  return (read) => {
    const columns = evaluate(({ name }) => read(name)).map((values) => spread(values, op.count));
    const results = op.kind === 'map' ? columns : columns.map((column) => tf[op.how](column, 0, true));
    return Object.fromEntries(names.map((name, k) => [name, results[k]]));
  };
}

function multiply({ products }: Products, read: Read): Results {
  const matrixOf = ({ buffer, offset, rows, columns }: Matrix): tf.Tensor =>
    tf.reshape(tf.slice(read(buffer), offset, rows * columns), [rows, columns]);
  const results: Results = {};
  for (const { a, b, c } of products) {
    const product = tf.matMul(matrixOf(a), matrixOf(b), a.transposed, b.transposed);
    results[c.buffer] = splice(
      results[c.buffer] ?? read(c.buffer),
      c.offset,
      c.transposed ? tf.transpose(product) : product,
    );
  }
  return results;
}

function copyRow({ kind, table, row, buffers }: RowCopy, read: Read): Results {
  const lengths = buffers.map((name) => read(name).size);
  const rows = tf.reshape(read(table), [-1, lengths.reduce((a, b) => a + b)]);
  if (kind === 'record') {
    const chosen = tf.equal(tf.reshape(tf.range(0, rows.shape[0]), [-1, 1]), read(row));
    return { [table]: tf.reshape(tf.where(chosen, tf.concat(buffers.map(read)), rows), [-1]) };
  }
  const pieces = tf.split(tf.reshape(tf.gather(rows, tf.cast(read(row), 'int32')), [-1]), lengths);
  return Object.fromEntries(buffers.map((name, k) => [name, pieces[k]]));
}

function compileOp(op: Op, chunkPoints: number): Step {
  const tidily =
    (compute: (read: Read) => Results): Step =>
    (read) =>
      tf.tidy(() => compute(read));
  switch (op.kind) {
    case 'pass':
    case 'gram':
      return compilePass(op, chunkPoints);
    case 'map':
    case 'reduce':
      return tidily(compileIndexed(op));
    case 'products':
      return tidily((read) => multiply(op, read));
    case 'record':
    case 'fetch':
      return tidily((read) => copyRow(op, read));
  }
}

/** Runs on `gpu`, or on the backend of that name. */
export async function createTfjsEngine(on: Gpu | string, { chunkPoints = 10_000 }: TfjsOptions = {}): Promise<Engine> {
  const gpu = typeof on === 'string' ? undefined : on;
  await (typeof on === 'string' ? tf.setBackend(on) : useGpu(on));

  async function build({ buffers, programs }: Computation, yieldControl?: YieldControl): Promise<Executable> {
    const tensors = new Map(
      Object.entries(buffers).map(([name, length]): [string, tf.Tensor] => [name, tf.zeros([length])]),
    );
    const steps = new Map(
      Object.values(programs)
        .flat()
        .map((op) => [op, compileOp(op, chunkPoints)]),
    );
    const read: Read = (name) => {
      const tensor = tensors.get(name);
      if (!tensor) throw new Error(`There is no buffer named "${name}".`);
      return tensor;
    };

    function store(make: () => Results): void {
      for (const [name, tensor] of Object.entries(tf.tidy(make))) {
        read(name).dispose();
        tensors.set(name, tensor);
      }
    }

    async function perform(op: Op): Promise<void> {
      const outcome = (steps.get(op) as Step)(read);
      let results = outcome as Results;
      if (Symbol.iterator in outcome) {
        const chunks = outcome as Generator<void, Results>;
        try {
          let next = chunks.next();
          for (; !next.done; next = chunks.next()) await yieldControl?.();
          results = next.value;
        } finally {
          chunks.return({});
        }
      }
      // The flag is never read back, so a halted operation is computed and its results are dropped.
      store(() => {
        const halted = op.kind === 'gram' ? tf.scalar(false) : tf.notEqual(read(HALT), 0);
        return Object.fromEntries(
          Object.entries(results).map(([name, value]) => [name, tf.where(halted, read(name), value)]),
        );
      });
      tf.dispose(results);
    }

    return {
      write: (name, values) => store(() => ({ [name]: splice(read(name), 0, tf.tensor1d(new Float32Array(values))) })),
      async run(names, times = 1) {
        gpu?.check();
        for (let time = 0; time < times; time++)
          for (const name of names) for (const op of programs[name]) await perform(op);
      },
      async read(names) {
        const joined = tf.tidy(() => tf.concat(names.map(read)));
        const values = await joined
          .data<'float32'>()
          .catch(gpu?.blame)
          .finally(() => joined.dispose());
        gpu?.check();
        let end = 0;
        return names.map((name) => values.slice(end, (end += buffers[name])));
      },
      dispose() {
        tf.dispose([...tensors.values()]);
        tensors.clear();
      },
    };
  }

  const detail = `TensorFlow.js ops on ${gpu?.description ?? `its ${tf.getBackend()} backend`}`;
  return { name: 'tfjs', detail, build, dispose: () => undefined };
}
