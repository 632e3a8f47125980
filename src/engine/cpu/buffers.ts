/** The operations on plain buffers: map, reduce, matrix products and row copies. */
import { range } from 'd3-array';
import type { MapOp, Matrix, Products, Reduce, RowCopy } from '../contract';
import { pad, viewOf } from '../memory';
import { emit } from './expression';
import { defineGemm } from './gemm';
import type { Layout, Step } from './layout';
import { address, get, i32, indexed, maskBelow, loopUntil, set, store, vector } from './wat';

/** Evaluates the assignments four indices at a time, and runs the lines that `use` makes of each value. */
function overIndices(
  layout: Layout,
  op: MapOp | Reduce,
  use: (value: string, name: string, k: number) => string,
): string[] {
  const { lines, values } = emit(layout.module, Object.values(op.assign), (node) => layout.read(node, get('at')));
  const uses = Object.keys(op.assign).map((name, k) => use(values[k], name, k));
  return loopUntil('n', 4, i32(op.count), [set('at', indexed(address(0), get('n'), 1)), ...lines, ...uses]);
}

export function compileMap(layout: Layout, op: MapOp): Step {
  const body = overIndices(layout, op, (value, name) => store(get('at'), layout.offsetOf(name), value));
  const map = layout.module.define('map', [], body);
  return ({ invoke }) => invoke(map);
}

export function compileReduce(layout: Layout, op: Reduce): Step {
  const names = Object.keys(op.assign);
  const inside = maskBelow(get('n'), op.count);
  // Sums are kept in float64, so that a million small terms do not round away.
  const identity = vector(op.how === 'sum' ? 0 : -Infinity);
  const upperHalf = (v: string): string => `(i8x16.shuffle 8 9 10 11 12 13 14 15 0 1 2 3 4 5 6 7 ${v} ${v})`;
  const [combine, start] = op.how === 'sum' ? ['add', '0'] : ['max', '-inf'];
  const widened = [get('v_term'), upperHalf(get('v_term'))].map((half) => `(f64x2.promote_low_f32x4 ${half})`);
  const reduce = layout.module.define(
    op.how,
    [],
    [
      ...names.map((_, k) => set(`v_total${k}`, `(v128.const f64x2 ${start} ${start})`)),
      ...overIndices(layout, op, (value, _, k) =>
        [
          set('v_term', `(v128.bitselect ${value} ${identity} ${inside})`),
          set(`v_total${k}`, `(f64x2.${combine} ${get(`v_total${k}`)} (f64x2.${combine} ${widened.join(' ')}))`),
        ].join(' '),
      ),
      ...names.map((name, k) => {
        const halves = range(2).map((lane) => `(f64x2.extract_lane ${lane} ${get(`v_total${k}`)})`);
        return `(f32.store ${address(layout.offsetOf(name))} (f32.demote_f64 (f64.${combine} ${halves.join(' ')})))`;
      }),
    ],
  );
  return ({ invoke }) => invoke(reduce);
}

interface Strided {
  offset: number;
  rowStep: number;
  columnStep: number;
}

function copyMatrix(floats: Float32Array, rows: number, columns: number, from: Strided, to: Strided): void {
  for (let i = 0; i < rows; i++) {
    for (let j = 0, p = from.offset + i * from.rowStep, q = to.offset + i * to.rowStep; j < columns; j++) {
      floats[q + j * to.columnStep] = floats[p + j * from.columnStep];
    }
  }
}

/** b and c pass through copies whose rows are whole vectors. */
export function compileProducts(layout: Layout, { products }: Products): Step {
  const locate = (matrix: Matrix): Strided & ReturnType<typeof viewOf> => ({
    ...viewOf(matrix),
    offset: layout.offsetOf(matrix.buffer) + matrix.offset,
  });
  const located = products.map((product) => {
    const [a, b, c] = [product.a, product.b, product.c].map(locate);
    const rowStep = pad(b.columns);
    const [paddedB, paddedC] = [b, c].map(({ rows }) => ({
      offset: layout.reserve(rows * rowStep),
      rowStep,
      columnStep: 1,
    }));
    const gemm = defineGemm(layout.module, {
      rows: a.rows,
      vectors: rowStep / 4,
      depth: a.columns,
      aRowStep: a.rowStep,
      aDepthStep: a.columnStep,
      bRowStep: rowStep,
      cRowStep: rowStep,
    });
    return { a, b, c, paddedB, paddedC, gemm };
  });
  return ({ floats, invoke }) => {
    for (const { a, b, c, paddedB, paddedC, gemm } of located) {
      copyMatrix(floats, b.rows, b.columns, b, paddedB);
      invoke(gemm, ...[a, paddedB, paddedC].map(({ offset }) => floats.byteOffset + 4 * offset));
      copyMatrix(floats, c.rows, c.columns, paddedC, c);
    }
  };
}

export function compileRowCopy(layout: Layout, op: RowCopy): Step {
  const pieces = op.buffers.map((name) => ({ offset: layout.offsetOf(name), length: layout.lengths[name] }));
  const rowLength = pieces.reduce((total, { length }) => total + length, 0);
  const [table, row] = [layout.offsetOf(op.table), layout.offsetOf(op.row)];
  return ({ floats }) => {
    let cell = table + floats[row] * rowLength;
    for (const { offset, length } of pieces) {
      if (op.kind === 'record') floats.copyWithin(cell, offset, offset + length);
      else floats.copyWithin(offset, cell, cell + length);
      cell += length;
    }
  };
}
