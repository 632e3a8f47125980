/** Makes a trained network larger without changing the function that it computes. */
import { layersOf } from '../engine/network';
import type { Problem } from '../problem/problem';
import { modelOf } from './model';
import type { Settings } from './settings';
import { initialWeights } from './setup';

/**
 * The generator's weights under the settings `to`, which differ from `from` in a width that is no smaller. A new neuron
 * has random weights inwards, and zeros towards the old neurons and the outputs: it adds nothing, but has a gradient.
 */
export function widened(problem: Problem, from: Settings, to: Settings, weights: Float32Array): Float32Array {
  if (
    to.width < from.width ||
    (['architecture', 'depth', 'activation'] as const).some((name) => to[name] !== from[name])
  )
    throw new Error('A network can only grow into a wider one of the same kind and depth.');
  const narrow = layersOf(modelOf(problem, from).network);
  const network = modelOf(problem, to).network;
  const result = initialWeights(network, to.seed);
  layersOf(network).forEach((layer, l) => {
    const { inputs, outputs, offset } = narrow[l];
    const oldRow = (i: number): Float32Array => weights.subarray(offset + i * outputs, offset + (i + 1) * outputs);
    for (let i = 0; i < layer.inputs; i++)
      result.set(i < inputs ? oldRow(i) : new Float32Array(outputs), layer.offset + i * layer.outputs);
    result.set(oldRow(inputs), layer.offset + layer.inputs * layer.outputs);
  });
  return result;
}
