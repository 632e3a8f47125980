/**
 * Residual-based attention (RBA). Before each step, from a = 0:
 *
 *     a ← 0.999·a + 0.001·|r| / max|r|
 *
 * and the term's loss is the mean of (a·r)².
 */
import { mean } from 'd3-array';
import { add, div, type Expr, max, mul, sqrt, square } from '../expr/graph';
import { assignments, type Declarations, map } from './declarations';
import type { Weighting } from './pointWeighting';
import { WEIGHTINGS } from './weightings';

const MEMORY = 0.999;

const meanOf = (values: Float32Array): number => mean(values) ?? 0;

export function attention(declarations: Declarations, term: number, count: number, s: Expr): Weighting {
  const a = declarations.persistent(`${WEIGHTINGS.rba.state}.${term}`, count);
  const next = declarations.buffer(`nextAttention.${term}`, count);
  const largest = declarations.buffer(`largest.${term}`);
  return {
    weight: square(next),
    looksAhead: true,
    measure: [
      { kind: 'reduce', how: 'max', count, assign: assignments([[largest, s]]) },
      map(count, [next, add(mul(MEMORY, a), mul(1 - MEMORY, sqrt(div(s, max(largest, 1e-36)))))]),
    ],
    update: [map(count, [a, next])],
    state: a.name,
    logWeights(state) {
      const squares = state.map((value) => value * value + 1e-36);
      const average = meanOf(squares);
      return squares.map((value) => Math.log(value / average));
    },
    fresh: meanOf,
  };
}
