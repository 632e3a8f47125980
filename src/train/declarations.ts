/** Collects the buffers of a computation as its programs are written. Each method returns the buffer as a variable. */
import { type Computation, type YieldControl, type Engine, HALT, type Executable, type Op } from '../engine/contract';
import { type Expr, variable } from '../expr/graph';
import type { Settings } from './settings';
import { FLOAT32_MAX } from './units';

export class Declarations {
  readonly lengths: Record<string, number> = { [HALT]: 1 };
  /** The buffers that a checkpoint must hold. */
  readonly state: string[] = [];
  /** The buffers of one element that are logged at every iteration, each with the unit that it counts in. */
  readonly logged = new Map<string, number>();
  private readonly initial = new Map<string, ArrayLike<number>>();
  private readonly controls = new Map<string, (settings: Settings) => number>();

  buffer(name: string, length = 1): Expr {
    this.lengths[name] = length;
    return variable(name);
  }

  given(name: string, values: ArrayLike<number>): Expr {
    this.initial.set(name, values);
    return this.buffer(name, values.length);
  }

  /** Carried from one iteration to the next. It starts as `initial`, or as that many zeros. */
  persistent(name: string, initial: ArrayLike<number> | number = 1): Expr {
    if (!this.state.includes(name)) this.state.push(name);
    return typeof initial === 'number' ? this.buffer(name, initial) : this.given(name, initial);
  }

  series(name: string, unit = 1): Expr {
    this.logged.set(name, unit);
    return this.persistent(name);
  }

  /** Follows a live setting. It is data and not a literal, so that a change recompiles nothing. */
  control(name: string, valueOf: (settings: Settings) => number): Expr {
    this.controls.set(name, valueOf);
    return this.buffer(name);
  }

  writeControls(executable: Executable, settings: Settings): void {
    for (const [name, valueOf] of this.controls) executable.write(name, [Math.min(valueOf(settings), FLOAT32_MAX)]);
  }

  async build(engine: Engine, programs: Computation['programs'], yieldControl?: YieldControl): Promise<Executable> {
    const executable = await engine.build({ buffers: this.lengths, programs }, yieldControl);
    for (const [name, values] of this.initial) executable.write(name, values);
    this.initial.clear();
    return executable;
  }
}

type Assignment = readonly [target: Expr, value: Expr];

export const assignments = (pairs: readonly Assignment[]): Record<string, Expr> =>
  Object.fromEntries(pairs.map(([target, value]) => [target.name, value]));

export const map = (count: number, ...pairs: Assignment[]): Op => ({ kind: 'map', count, assign: assignments(pairs) });

export const sumOver = (count: number, ...pairs: Assignment[]): Op => ({
  kind: 'reduce',
  how: 'sum',
  count,
  assign: assignments(pairs),
});
