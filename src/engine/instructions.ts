/**
 * The tile program: what takes a *tile* of points through a network and back. The WebAssembly and WGSL back ends print
 * it an instruction at a time, and know nothing of the network.
 *
 * A *region* of the tile's scratch space is a matrix with a row for each (channel, point), channel-major, and a column
 * for each neuron, padded to whole vectors of four. Forward, backward and weight gradient are then plain products.
 *
 * Offsets count floats from one of three bases, which the caller supplies: the scratch space, the packed parameters, or
 * the gradient. No instruction holds an absolute address or a number of points, so one program serves any run and tile.
 */
import type { Expr } from '../expr/graph';
import type { Assignments } from './contract';
import type { PackedLayer } from './packing';

/** A region, with an expression for each of its channels. Those that are read are variables. */
export interface Channels {
  at: number;
  values: Expr[];
}

/** The same formulas for every point and column. All are computed before any is stored. */
export interface Elementwise {
  kind: 'elementwise';
  width: number;
  reads: Channels[];
  writes: Channels[];
}

/** The region `source` times a packed matrix of `inputs` rows. */
export interface Product {
  kind: 'product';
  source: number;
  inputs: number;
  matrix: number;
  /** The packed row that is added to the value channels. */
  bias: number | null;
  /** Whether the product is added to what its region holds. */
  accumulate: boolean;
  /** Its first read is the product, which it overwrites: a back end may keep that in registers. */
  finish: Elementwise;
}

/** A layer's gradient, from the regions of its inputs and of its outputs' adjoints. */
export interface WeightGradient {
  kind: 'weightGradient';
  layer: PackedLayer;
  source: number;
  adjoints: number;
}

/** A layer that the tile's points do not depend on. */
export interface ZeroGradient {
  kind: 'zeroGradient';
  layer: PackedLayer;
}

/** A region, with an expression for each of values[channel][column]. */
export interface Cells {
  at: number;
  values: Expr[][];
}

/** Expressions of one point, which may read buffers. Past the end of the batch, regions and columns get zeros. */
export interface PointStage {
  reads: Cells[];
  writes: Cells[];
  assign: Assignments;
  /** The end of the point's row of J. */
  extraColumns: Expr[];
}

/** The only instruction that differs between a program's batches: it has a stage for each. */
export interface PerPoint {
  kind: 'perPoint';
  stages: PointStage[];
}

export type Instruction = Elementwise | Product | WeightGradient | ZeroGradient | PerPoint;

export interface TileProgram {
  points: number;
  channels: number;
  valueChannels: number[];
  instructions: Instruction[];
  scratchLength: number;
}
