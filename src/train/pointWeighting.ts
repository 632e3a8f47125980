/**
 * Point weighting (PW). After each step, from the squared residuals s that the step computed:
 *
 *     β = +1 if s ≤ e (easy to learn, EL), else −1 (hard to learn, HL)
 *     ρ = Σ ω over the HL points
 *     α = q · ln((1 − ρ) / ρ)
 *     ω ← ω · exp(−αβ), normalised
 *
 * What is stored is ln(N·ω), so that no weight underflows and no small step is rounded away.
 */
import type { Op } from '../engine/contract';
import { add, atMost, div, exp, type Expr, log, max, min, mul, neg, select, sub } from '../expr/graph';
import { type Declarations, map, sumOver } from './declarations';
import { forTerm } from './settings';
import { WEIGHTINGS } from './weightings';

/** A scheme that weights the points of one term. */
export interface Weighting {
  /** A point's factor in the term's mean. */
  weight: Expr;
  /** Whether `weight` needs the step's squared residuals, which a forward pass must then compute first. */
  looksAhead: boolean;
  /** Run once the squared residuals are known. These change no state. */
  measure: Op[];
  /** Run after the step. */
  update: Op[];
  /** The buffer that holds a number for each point. */
  state: string;
  rho?: Expr;
  /** ln(N·ω) for each point. */
  logWeights(state: Float32Array): Float32Array;
  /** The state of a point that has just been drawn. */
  fresh(state: Float32Array): number;
}

/** The squared residuals `s` count in `unit`. */
export function pointWeighting(declarations: Declarations, term: number, count: number, s: Expr, unit = 1): Weighting {
  const e = declarations.control(`e.${term}`, (settings) => forTerm(settings.e, term) / unit);
  const q = declarations.control(`q.${term}`, (settings) => forTerm(settings.q, term));
  const logWeight = declarations.persistent(`${WEIGHTINGS.pw.state}.${term}`, count);
  const rho = declarations.series(`rho.${term}`);
  const [easy, hard, easyStep, hardStep] = ['easy', 'hard', 'easyStep', 'hardStep'].map((name) =>
    declarations.buffer(`${name}.${term}`),
  );

  const isEasy = atMost(s, e);
  // The floor keeps a class that has points from summing to zero.
  const weight = exp(max(logWeight, -60));
  // `easy` and `hard` are 1 − ρ and ρ, summed apart because either may be too small to survive a subtraction.
  const alpha = mul(q, sub(log(easy), log(hard)));
  const logTotal = log(add(mul(easy, exp(neg(alpha))), mul(hard, exp(alpha))));
  const whenMixed = (step: Expr): Expr => select(atMost(min(easy, hard), 0), 0, step);

  return {
    weight,
    looksAhead: false,
    measure: [
      sumOver(count, [easy, mul(1 / count, isEasy, weight)], [hard, mul(1 / count, sub(1, isEasy), weight)]),
      map(
        1,
        [rho, div(hard, add(easy, hard))],
        [easyStep, whenMixed(sub(neg(alpha), logTotal))],
        [hardStep, whenMixed(sub(alpha, logTotal))],
      ),
    ],
    update: [map(count, [logWeight, add(logWeight, select(isEasy, easyStep, hardStep))])],
    state: logWeight.name,
    rho,
    logWeights: (state) => state,
    fresh: () => 0,
  };
}
