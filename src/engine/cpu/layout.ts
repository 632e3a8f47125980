/** What the generators of a CPU executable's operations share: its memory map, its module, and the form of their result. */
import type { Expr } from '../../expr/graph';
import type { Computation } from '../contract';
import { Cursor, roundUp } from '../memory';
import { address, load, splat, type WatModule } from './wat';

/** A generated function of (index, from, to, scratch), which a pool calls once for each index. */
export interface Job {
  name: string;
  count: number;
  from?: number;
  to?: number;
  /** Floating-point operations, roughly. */
  work: number;
}

export interface Runtime {
  /** The executable's memory. The view may be replaced whenever a step yields. */
  floats: Float32Array;
  invoke: (name: string, ...args: number[]) => void;
}

/** Runs an operation. What it yields is shared out between threads, and the executable may yield after each. */
export type Step = (runtime: Runtime) => Iterable<Job> | void;

export const JOB_PARAMETERS = ['index', 'from', 'to', 'scratch'];

/** Kernels work on whole tiles, and so may run this many floats past the end of a buffer. */
export const MAX_TILE_POINTS = 64;
const CACHE_LINE = 16;

export class Layout {
  private readonly cursor = new Cursor();
  private readonly offsets: Map<string, number>;
  /** Tables to copy into memory before the first run. */
  readonly tables: { offset: number; values: Int32Array }[] = [];
  /** The most scratch space that a thread needs. */
  scratchLength = 0;
  /** The offset of a float that is 1. */
  readonly one: number;

  constructor(
    readonly module: WatModule,
    readonly lengths: Computation['buffers'],
    /** The most work between two chances to yield. */
    readonly roundWork: number,
  ) {
    this.offsets = new Map(Object.entries(lengths).map(([name, n]) => [name, this.reserve(n + MAX_TILE_POINTS)]));
    this.one = this.table(new Int32Array(Float32Array.of(1).buffer));
  }

  get end(): number {
    return this.cursor.end;
  }

  reserve(length: number): number {
    return this.cursor.take(roundUp(length, CACHE_LINE));
  }

  reserveScratch(length: number): void {
    this.scratchLength = Math.max(this.scratchLength, roundUp(length, CACHE_LINE));
  }

  table(values: Int32Array): number {
    const offset = this.reserve(values.length);
    this.tables.push({ offset, values });
    return offset;
  }

  offsetOf(buffer: string): number {
    const offset = this.offsets.get(buffer);
    if (offset === undefined) throw new Error(`There is no buffer named "${buffer}".`);
    return offset;
  }

  /** Loads a buffer's four elements at the pointer `at`, which is `base` plus the index, or its only element four times. */
  read(buffer: Expr, at: string): string {
    return this.lengths[buffer.name] === 1 ? this.scalar(buffer) : load(at, this.offsetOf(buffer.name));
  }

  scalar({ name }: Expr): string {
    return splat(address(0), this.offsetOf(name));
  }
}
