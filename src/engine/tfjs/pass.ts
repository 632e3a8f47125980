/**
 * Network passes in TensorFlow.js ops. Only the forward jets are ours: gradients come from TensorFlow.js's own
 * autodiff and not from the tile program, which makes this engine an independent check of the generated ones.
 */
import { range } from 'd3-array';
import * as tf from '@tensorflow/tfjs-core';
import { type Expr, ZERO } from '../../expr/graph';
import type { Batch, Gram, Pass } from '../contract';
import { forwardJet, operandChannel, output, valueChannels } from '../jet';
import { columnsOf, denseNodes, layersOf, type Network, type Node } from '../network';
import { goesBackward } from '../tiles';
import { type Evaluator, evaluator, spread } from './expression';

export type Read = (buffer: string) => tf.Tensor;

/** Some of a batch's points. */
export interface Chunk {
  batch: number;
  /** Call inside `tf.tidy`. `total` is the chunk's share of the gradient or of JᵀJ. */
  compute(read: Read): { assigned: tf.Tensor[]; total: tf.Tensor | null };
}

/** Weights and bias of each layer in turn. */
const parametersOf = (network: Network, flat: tf.Tensor): tf.Tensor[] =>
  layersOf(network).flatMap(({ inputs, outputs, offset }) => [
    tf.reshape(tf.slice(flat, offset, inputs * outputs), [inputs, outputs]),
    tf.slice(flat, offset + inputs * outputs, outputs),
  ]);

interface Forward {
  objective: tf.Tensor;
  /** The assignments, then the extra columns. */
  results: tf.Tensor[];
  /** inputs[layer][channel] */
  inputs: tf.Tensor[][];
}

/** `nudges[layer][channel]`, if given, are added to the dense nodes so that their gradient can be asked for. */
type Evaluate = (read: Read, count: number, parameters: tf.Tensor[], nudges?: tf.Tensor[][]) => Forward;

function forwardOf(
  network: Network,
  { channels, inputs, assign, objective = ZERO, extraColumns = [] }: Batch,
): Evaluate {
  const layers = denseNodes(network);
  const biased = valueChannels(channels);
  const inputRows = inputs.map(evaluator);
  const jets = new Map(
    network.nodes.map((node) => [node, evaluator(node.kind === 'pointwise' ? forwardJet(channels, node) : [])]),
  );
  const finish = evaluator([objective, ...Object.values(assign), ...extraColumns]);

  return (read, count, parameters, nudges) => {
    const buffer = ({ name }: Expr): tf.Tensor => read(name);
    const inputColumns = inputRows.map((row) => row(buffer).map((column) => spread(column, count)));
    const values = new Map<Node, tf.Tensor[]>();
    const valuesOf = (node: Node): tf.Tensor[] => values.get(node) as tf.Tensor[];

    /** A matrix for each channel. */
    function compute(node: Node): tf.Tensor[] {
      if (node.kind === 'input')
        return inputColumns.map((row) =>
          tf.stack(
            columnsOf(node, network.inputs).map((j) => row[j]),
            1,
          ),
        );
      if (node.kind === 'pointwise') {
        const operands = new Map(
          node.operands.flatMap((each, i) => valuesOf(each).map((value, c) => [operandChannel(c, i), value])),
        );
        return (jets.get(node) as Evaluator)((variable) => operands.get(variable) ?? buffer(variable));
      }
      const l = layers.indexOf(node);
      return valuesOf(node.operands[0]).map((channel, c) => {
        const product = tf.matMul(channel, parameters[2 * l]);
        const linear = biased.includes(c) ? tf.add(product, parameters[2 * l + 1]) : product;
        return nudges ? tf.add(linear, nudges[l][c]) : linear;
      });
    }

    for (const node of network.nodes) values.set(node, compute(node));
    const outputs = new Map(
      network.outputs.flatMap((node) =>
        valuesOf(node).flatMap((channel, c) => {
          const columns = node.width > 1 ? tf.unstack(channel, 1) : [tf.reshape(channel, [count])];
          return columnsOf(node, network.outputs).map((j, k) => [output(c, j), columns[k]] as const);
        }),
      ),
    );
    const [value, ...results] = finish((node) => outputs.get(node) ?? buffer(node)).map((v) => spread(v, count));
    return { objective: tf.sum(value), results, inputs: layers.map(({ operands }) => valuesOf(operands[0])) };
  };
}

/** Runs `forward` under autodiff. `keep` picks the tensors that outlive it; the caller's `tidy` then owns copies. */
function differentiate(
  forward: (xs: tf.Tensor[]) => Forward,
  xs: tf.Tensor[],
  keep: (result: Forward) => tf.Tensor[],
): { gradients: tf.Tensor[]; kept: tf.Tensor[] } {
  let held: tf.Tensor[] = [];
  const { grads } = tf.engine().gradients(
    () => {
      const result = forward(xs);
      held = keep(result).map((tensor) => tf.keep(tf.clone(tensor)));
      return result.objective;
    },
    xs,
    undefined,
    true,
  );
  const kept = held.map((tensor) => tf.clone(tensor));
  tf.dispose(held);
  return { gradients: xs.map((x, k) => grads[k] ?? tf.zerosLike(x)), kept };
}

function gramOf(network: Network, batch: Batch, run: (nudges: tf.Tensor[][]) => Forward, count: number): tf.Tensor {
  const [channels, biased] = [batch.channels.length, valueChannels(batch.channels)];
  const byLayer = (flat: tf.Tensor[]): tf.Tensor[][] =>
    denseNodes(network).map((_, l) => flat.slice(l * channels, (l + 1) * channels));
  const zeros = layersOf(network).flatMap(({ outputs }) => range(channels).map(() => tf.zeros([count, outputs])));
  const { gradients, kept } = differentiate(
    (nudges) => run(byLayer(nudges)),
    zeros,
    ({ inputs, results }) => [...inputs.flat(), ...results.slice(Object.keys(batch.assign).length)],
  );
  const inputs = byLayer(kept);
  // A point's gradient for a layer is Σ over channels of (input ⊗ adjoint of the pre-activation).
  const blocks = byLayer(gradients).flatMap((adjoints, l) => [
    tf.reshape(tf.matMul(tf.stack(inputs[l], 2), tf.stack(adjoints, 1)), [count, -1]),
    tf.addN(biased.map((c) => adjoints[c])),
  ]);
  const extra = kept.slice(zeros.length).map((column) => tf.reshape(column, [count, 1]));
  const jacobian = tf.concat([...blocks, ...extra], 1);
  return tf.matMul(jacobian, jacobian, true, false);
}

export function chunksOf(op: Pass | Gram, chunkPoints: number): Chunk[] {
  const { network } = op;
  return op.batches.flatMap((batch, index) => {
    const forward = forwardOf(network, batch);
    return range(Math.ceil(batch.count / chunkPoints)).map((k): Chunk => {
      const count = Math.min(chunkPoints, batch.count - k * chunkPoints);
      const compute: Chunk['compute'] = (readWhole) => {
        const read: Read = (name) => {
          const whole = readWhole(name);
          return whole.size > count ? tf.slice(whole, k * chunkPoints, count) : whole;
        };
        const parameters = parametersOf(network, readWhole(network.weights));
        if (!goesBackward(op)) return { assigned: forward(read, count, parameters).results, total: null };
        if (op.kind === 'gram') {
          return {
            assigned: [],
            total: gramOf(network, batch, (nudges) => forward(read, count, parameters, nudges), count),
          };
        }
        const { gradients, kept } = differentiate(
          (xs) => forward(read, count, xs),
          parameters,
          ({ results }) => results,
        );
        return { assigned: kept, total: tf.concat(gradients.map((gradient) => tf.reshape(gradient, [-1]))) };
      };
      return { batch: index, compute };
    });
  });
}
