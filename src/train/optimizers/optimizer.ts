/** What the optimisers share. */
import type { YieldControl, Executable, Op } from '../../engine/contract';
import type { Layer } from '../../engine/network';
import type { Expr } from '../../expr/graph';
import type { Declarations } from '../declarations';

/** A buffer of parameters that is stepped as one: a network, or a constant to find. */
export interface Parameters {
  name: string;
  layers: Layer[];
}

export const gradientOf = (declarations: Declarations, name: string): Expr =>
  declarations.buffer(`${name}.gradient`, declarations.lengths[name]);

/** The parameters before the last step: the last that are known to give a finite loss. */
export const previousOf = (declarations: Declarations, name: string): Expr =>
  declarations.persistent(`${name}.previous`, declarations.lengths[name]);

/** Work for the host, between iterations. */
export interface HostStep {
  /** The first count of finished iterations, above `iteration`, at which it is due. */
  next(iteration: number): number;
  run(executable: Executable, iteration: number, yieldControl?: YieldControl): Promise<void>;
}

export const nextMultiple = (iteration: number, period: number): number =>
  (Math.floor(iteration / period) + 1) * period;

/** An optimiser that runs on the device, for one buffer of parameters. Steps at different rates share its state. */
export interface UpdateRule {
  step(rate: Expr): Op[];
  host?: HostStep;
}

/** An optimiser that the host steers at every iteration, once the gradient is known. */
export interface StepSolver {
  programs: Record<string, Op[]>;
  run(executable: Executable, yieldControl?: YieldControl): Promise<void>;
}
