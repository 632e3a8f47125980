/**
 * What an engine does: it holds named float32 buffers and runs programs over them. It knows no equation, method or
 * optimiser. In an operation's expressions a variable is the buffer of that name: its element at the current index,
 * or its only element if it has just one. `finite` takes only a buffer, because a shader compiler may assume that
 * whatever is computed is finite.
 */
import type { Expr } from '../expr/graph';
import type { Channel } from './jet';
import type { Network } from './network';

export const ENGINES = ['cpu', 'webgpu', 'tfjs'] as const;
export type EngineName = (typeof ENGINES)[number];

/** Buffers to write, by name, each with exactly one element for each index. All are computed before any is stored. */
export type Assignments = Readonly<Record<string, Expr>>;

/** Points that go through a network with the same channels. Expressions after `inputs` may read `output(channel, index)`. */
export interface Batch {
  count: number;
  channels: Channel[];
  /** inputs[channel][column], over all of the network's inputs. */
  inputs: Expr[][];
  assign: Assignments;
  /** What a point contributes to the sum that is differentiated. */
  objective?: Expr;
  /** In a `gram`, the entries that follow the weights' in a point's Jacobian row. */
  extraColumns?: Expr[];
}

/** Evaluates a network, and stores the gradient of the summed objectives in `gradient`, if it is named. */
export interface Pass {
  kind: 'pass';
  network: Network;
  batches: Batch[];
  gradient?: string;
}

/** Stores JᵀJ in `target`, where J has a row for each point: the gradient of its objective, then its extra columns. */
export interface Gram {
  kind: 'gram';
  network: Network;
  batches: Batch[];
  target: string;
}

export interface MapOp {
  kind: 'map';
  count: number;
  assign: Assignments;
}

/** Stores the sum or the maximum of each expression over `count` indices, in a buffer of one element. */
export interface Reduce {
  kind: 'reduce';
  how: 'sum' | 'max';
  count: number;
  assign: Assignments;
}

/** A row-major matrix inside a buffer. `rows` and `columns` are as stored, before any transposition. */
export interface Matrix {
  buffer: string;
  offset: number;
  rows: number;
  columns: number;
  transposed?: boolean;
}

/** Independent products c = a·b. */
export interface Products {
  kind: 'products';
  products: { a: Matrix; b: Matrix; c: Matrix }[];
}

/** Copies `buffers`, laid end to end, to or from the row of `table` whose number is in the buffer `row`. */
export interface RowCopy {
  kind: 'record' | 'fetch';
  table: string;
  row: string;
  buffers: string[];
}

export type Op = Pass | Gram | MapOp | Reduce | Products | RowCopy;

/** While this buffer of one element is not zero, operations other than `gram` change nothing. */
export const HALT = 'halt';

export interface Computation {
  /** Lengths by name, `HALT` included. All start at zero. */
  buffers: Readonly<Record<string, number>>;
  programs: Readonly<Record<string, Op[]>>;
}

/** A computation, compiled. Calls take effect in order; await `run` before the next call. */
export interface Executable {
  /** Overwrites the start of a buffer. */
  write(name: string, values: ArrayLike<number>): void;
  /** Runs `programs` in order, `times` times, without reading back. It may resolve before the device has finished. */
  run(programs: readonly string[], times?: number): Promise<void>;
  read(names: readonly string[]): Promise<Float32Array[]>;
  dispose(): void;
}

/** Awaited between blocks of a long computation, so that the host can answer messages, hold it, or end it by throwing. */
export type YieldControl = () => Promise<void> | void;

export interface Engine {
  readonly name: EngineName;
  /** What it runs on, for people. */
  readonly detail: string;
  build(computation: Computation, yieldControl?: YieldControl): Promise<Executable>;
  dispose(): void;
}
