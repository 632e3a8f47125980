/**
 * The memory layout that both generated engines use for a network pass. All offsets count floats.
 *
 * Points go through all layers a *tile* at a time, so that their activations stay in cache. Within a tile every layer
 * is a matrix with a row for each (channel, point), channel-major, and a column for each neuron, padded with zeros to
 * whole vectors of four. Forward, backward and weight gradient are then all plain matrix products.
 *
 * Tile number t adds its gradient to *lane* t mod lanes, and the lanes are summed in order at the end. That fixes the
 * order of every addition, whatever the number of threads.
 */
import { range } from 'd3-array';
import { gradient } from '../expr/differentiate';
import { type Expr, ZERO } from '../expr/graph';
import type { Batch, Gram, Network, Pass } from './contract';
import { output } from './jet';
import { type Layer, layersOf, parameterCount } from './network';

export const roundUp = (n: number, multiple: number): number => Math.ceil(n / multiple) * multiple;
export const pad = (n: number): number => roundUp(n, 4);

/** Hands out consecutive regions. */
export class Cursor {
  constructor(public end = 0) {}

  take(length: number): number {
    this.end += length;
    return this.end - length;
  }
}

export interface PackedLayer extends Layer {
  /** [pad(inputs)][pad(outputs)] */
  weights: number;
  bias: number;
  /** [pad(outputs)][pad(inputs)] */
  transposed: number;
}

/** A network's parameters, copied so that every row is whole vectors. */
export interface Packing {
  layers: PackedLayer[];
  /** Of the weights and biases alone, which come first. A lane's gradient has this layout. */
  gradientLength: number;
  /** For each packed float, the parameter that it copies, or −1 for padding. */
  sources: Int32Array;
  /** For each parameter, where it lies among the packed weights and biases. */
  places: Int32Array;
}

export function packingOf(network: Network): Packing {
  const cursor = new Cursor();
  const direct = layersOf(network).map((layer) => ({
    ...layer,
    weights: cursor.take(pad(layer.inputs) * pad(layer.outputs)),
    bias: cursor.take(pad(layer.outputs)),
  }));
  const gradientLength = cursor.end;
  const layers = direct.map((layer) => ({ ...layer, transposed: cursor.take(layer.bias - layer.weights) }));
  const sources = new Int32Array(cursor.end).fill(-1);
  const places = new Int32Array(parameterCount(network));
  for (const { inputs, outputs, offset, weights, bias, transposed } of layers) {
    for (let i = 0, parameter = offset; i <= inputs; i++) {
      for (let j = 0; j < outputs; j++, parameter++) {
        places[parameter] = (i < inputs ? weights + i * pad(outputs) : bias) + j;
        sources[places[parameter]] = parameter;
        if (i < inputs) sources[transposed + j * pad(inputs) + i] = parameter;
      }
    }
  }
  return { layers, gradientLength, sources, places };
}

export interface TiledBatch extends Batch {
  /** In each tile. */
  points: number;
  firstTile: number;
  tiles: number;
  /** In a tile's scratch space: each layer's inputs, and last the network's outputs. */
  activations: number[];
  /** In a tile's scratch space: the adjoints of each layer's outputs. Two regions take turns. */
  adjoints: number[];
  /** ∂objective/∂output(channel, index). */
  outputAdjoints: Expr[][];
}

export interface Tiling {
  batches: TiledBatch[];
  tiles: number;
  scratchLength: number;
  /** Floating-point operations in the matrix products of the costliest tile. */
  tileWork: number;
}

export const goesBackward = (op: Pass | Gram): boolean => op.kind === 'gram' || op.gradient !== undefined;

/** The length of a row of J. */
export const jacobianColumns = ({ network, batches }: Gram): number =>
  parameterCount(network) + (batches[0].extraColumns?.length ?? 0);

export function tilingOf(op: Pass | Gram, pointsPerTile: (batch: Batch) => number): Tiling {
  const { inputs, depth, width, outputs } = op.network;
  const tiles = new Cursor();
  let scratchLength = 0;
  let rows = 0;
  const batches = op.batches.map((batch): TiledBatch => {
    const { channels, forward } = batch.jet;
    const points = pointsPerTile(batch);
    const scratch = new Cursor();
    const region = (height: number, neurons: number): number => scratch.take(height * points * pad(neurons));
    const activations = [
      region(channels, inputs),
      ...range(depth).map(() => region(forward.length, width)),
      region(channels, outputs),
    ];
    const turns = range(2).map(() => region(channels, Math.max(width, outputs)));
    scratchLength = Math.max(scratchLength, scratch.end);
    rows = Math.max(rows, channels * points);
    const count = Math.ceil(batch.count / points);
    const outputAdjoints = range(channels).map((c) =>
      gradient(
        batch.objective ?? ZERO,
        range(outputs).map((index) => output(c, index)),
      ),
    );
    const adjoints = range(depth + 1).map((l) => turns[l % 2]);
    return { ...batch, points, firstTile: tiles.take(count), tiles: count, activations, adjoints, outputAdjoints };
  });
  const tileWork = (goesBackward(op) ? 6 : 2) * rows * parameterCount(op.network);
  return { batches, tiles: tiles.end, scratchLength, tileWork };
}
