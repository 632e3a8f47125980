/** Collects the buffers of a blueprint as its programs are written. Each method returns the buffer as a variable. */
import { type Blueprint, type Breathe, type Engine, HALT, type Machine, type Op } from '../engine/contract';
import { type Expr, variable } from '../expr/graph';
import type { Settings } from './settings';

export class Declarations {
  readonly lengths: Record<string, number> = { [HALT]: 1 };
  /** The buffers that a checkpoint must hold. */
  readonly state: string[] = [];
  /** The buffers of one element that are logged at every iteration. */
  readonly logged: string[] = [];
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
  carried(name: string, initial: ArrayLike<number> | number = 1): Expr {
    if (!this.state.includes(name)) this.state.push(name);
    return typeof initial === 'number' ? this.buffer(name, initial) : this.given(name, initial);
  }

  series(name: string): Expr {
    this.logged.push(name);
    return this.carried(name);
  }

  /** Follows a live setting. It is data and not a literal, so that a change recompiles nothing. */
  control(name: string, valueOf: (settings: Settings) => number): Expr {
    this.controls.set(name, valueOf);
    return this.buffer(name);
  }

  writeControls(machine: Machine, settings: Settings): void {
    for (const [name, valueOf] of this.controls) machine.write(name, [valueOf(settings)]);
  }

  async build(engine: Engine, programs: Blueprint['programs'], breathe?: Breathe): Promise<Machine> {
    const machine = await engine.build({ buffers: this.lengths, programs }, breathe);
    for (const [name, values] of this.initial) machine.write(name, values);
    this.initial.clear();
    return machine;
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
