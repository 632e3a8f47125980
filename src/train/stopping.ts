/** The stop rules. Those that depend on the loss are decided on the device, at the exact iteration. */
import { HALT, type Op } from '../engine/contract';
import { apply, atMost, type Expr, max, mul, select, square, variable } from '../expr/graph';
import { type Declarations, map, sumOver } from './declarations';
import { gradientOf } from './optimizers/optimizer';
import type { Settings } from './settings';
import type { Stop } from './state';

/** No HL point is left once ρ is at most this in every weighted term. */
const EASY_RHO = 1e-4;

/** What the halt flag is set to. */
export const HALTS = [null, 'loss', 'easy', 'diverged'] as const;

/** Halts, before anything is changed, if `loss` or the gradient of any of `parameters` is not finite. */
export function guardFinite(declarations: Declarations, loss: Expr, parameters: string[]): Op[] {
  const norms = parameters.map((name) => declarations.buffer(`${name}.gradientNorm`));
  return [
    ...parameters.map((name, k) =>
      sumOver(declarations.lengths[name], [norms[k], square(gradientOf(declarations, name))]),
    ),
    map(1, [
      variable(HALT),
      select(mul(...[loss, ...norms].map((x) => apply('finite', x))), 0, HALTS.indexOf('diverged')),
    ]),
  ];
}

export function guardGoal(declarations: Declarations, loss: Expr, lossUnit: number, rhos: Expr[]): Op {
  // Neither a loss nor ρ is ever negative, so −1 switches a rule off.
  const level = declarations.control('stopLoss', ({ stopLoss }) => (stopLoss === null ? -1 : stopLoss / lossUnit));
  const easyRho = declarations.control('stopRho', ({ stopWhenEasy }) => (stopWhenEasy ? EASY_RHO : -1));
  const easy = rhos.length > 0 ? atMost(rhos.reduce(max), easyRho) : 0;
  return map(1, [
    variable(HALT),
    select(atMost(loss, level), HALTS.indexOf('loss'), select(easy, HALTS.indexOf('easy'), 0)),
  ]);
}

/** `startCause` is asked why a run diverged before its first step. */
export function stopFor(
  reason: Stop['reason'],
  settings: Settings,
  iteration: number,
  startCause?: () => string | undefined,
): Stop {
  const iterations = `${iteration.toLocaleString('en')} iteration${iteration === 1 ? '' : 's'}`;
  const advice =
    reason === 'diverged' && iteration === 0
      ? (startCause?.() ?? 'The problem may have an expression that is not finite at the starting weights.')
      : 'The last finite weights are kept. A lower rate may help.';
  const messages = {
    loss: `The loss reached the stop level ${settings.stopLoss} after ${iterations}.`,
    easy: `No hard-to-learn point was left after ${iterations}.`,
    steps: `Finished ${iterations}.`,
    seconds: `Used its ${settings.seconds} seconds, in ${iterations}.`,
    diverged: `Training diverged: the loss or its gradient was not finite after ${iterations}. ${advice}`,
  };
  return { reason, message: messages[reason] };
}

export function spentBudget(settings: Settings, iteration: number, seconds: number): Stop | null {
  if (iteration >= settings.steps) return stopFor('steps', settings, iteration);
  return seconds >= (settings.seconds ?? Infinity) ? stopFor('seconds', settings, iteration) : null;
}

/** How much of its budget a run has used, from 0 to 1. */
export const spentShare = (settings: Settings, iteration: number, seconds: number): number =>
  Math.min(1, Math.max(iteration / (settings.steps || 1), seconds / (settings.seconds || Infinity)));
