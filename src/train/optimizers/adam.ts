/** Adam, and plain gradient descent. */
import type { Op } from '../../engine/contract';
import { add, div, type Expr, lift, mul, type Operand, sqrt, square, sub, variable } from '../../expr/graph';
import { type Declarations, map } from '../declarations';
import { type UpdateRule, gradientOf, type Parameters, previousOf } from './optimizer';

const EPSILON = 1e-8;

/** θ ← θ − rate · direction, with whatever else changes at the same time. */
export function moveAlong(
  declarations: Declarations,
  name: string,
  rate: Expr,
  direction: Expr,
  ...also: [Expr, Expr][]
): Op {
  const theta = variable(name);
  return map(
    declarations.lengths[name],
    [theta, sub(theta, mul(rate, direction))],
    [previousOf(declarations, name), theta],
    ...also,
  );
}

/** A running average, and the share 1 − βᵗ of it that is no longer its starting zero. */
export class Average {
  readonly value: Expr;
  readonly share: Expr;

  constructor(
    declarations: Declarations,
    name: string,
    length: number,
    private readonly beta: number,
  ) {
    this.value = declarations.persistent(name, length);
    this.share = declarations.persistent(`${name}.share`);
  }

  private blend(old: Expr, sample: Operand): Expr {
    return add(mul(this.beta, old), mul(1 - this.beta, lift(sample)));
  }

  /** The average after one more sample. */
  with(sample: Expr): Expr {
    return this.blend(this.value, sample);
  }

  /** The assignment that counts one more sample, or none if `counted` is 0. */
  count(counted: Operand = 1): [Expr, Expr] {
    return [this.share, this.blend(this.share, counted)];
  }
}

/** m̂ / (√v̂ + ε), with the bias corrected. */
export const adamDirection = (m: Expr, v: Expr, firstShare: Expr, secondShare: Expr): Expr =>
  div(div(m, firstShare), add(sqrt(div(v, secondShare)), EPSILON));

export function adam(declarations: Declarations, { name }: Parameters): UpdateRule {
  const g = gradientOf(declarations, name);
  const first = new Average(declarations, `${name}.m`, declarations.lengths[name], 0.9);
  const second = new Average(declarations, `${name}.v`, declarations.lengths[name], 0.999);
  const [m, v] = [first.with(g), second.with(square(g))];
  const direction = adamDirection(m, v, first.share, second.share);
  return {
    step: (rate) => [
      map(1, first.count(), second.count()),
      moveAlong(declarations, name, rate, direction, [first.value, m], [second.value, v]),
    ],
  };
}

export const sgd = (declarations: Declarations, { name }: Parameters): UpdateRule => ({
  step: (rate) => [moveAlong(declarations, name, rate, gradientOf(declarations, name))],
});
