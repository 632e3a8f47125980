/** Finds out whether a run that cannot take its first step asks for numbers that float32 does not have. */
import { max, min, range } from 'd3-array';
import { evaluate } from '../expr/evaluate';
import { fieldOf } from '../expr/fields';
import type { Expr } from '../expr/graph';
import { knownParts, nodesOf } from '../expr/traverse';
import { derivativesIn } from '../problem/derivatives';
import { bindingsAt, guessesOf, selectPoints } from '../problem/points';
import type { Setup } from './setup';
import { FLOAT32_MAX, SMALLEST_SIZE } from './units';

const MOST_POINTS = 8192;
/** A scaled residual beyond this has a square, or a squared gradient, that may overflow. */
const LARGEST_RESIDUAL = 1e9;

/** The parts that an engine computes or reads. The rest stay on the host, in float64. */
function partsOnDevice(exprs: Expr[]): Expr[] {
  const columns = new Set(knownParts(exprs, (node) => !fieldOf(node)));
  return nodesOf(exprs, (node) => columns.has(node));
}

function causeInTerm({ problem, scales, points, config }: Setup, term: number): string | undefined {
  const { name, residuals } = problem.terms[term];
  const sample = selectPoints(points[term], range(Math.min(points[term].count, MOST_POINTS)));
  // A fresh network has values and slopes near one, in the scaled units.
  const unknowns = derivativesIn(problem, residuals).map(({ node, index, axes }) => {
    const { shift, size } = scales.outputs[index];
    return [
      node,
      axes.reduce((slope, axis) => slope / scales.inputs[axis].size, size) + (axes.length ? 0 : shift),
    ] as const;
  });
  const bindings = new Map([...bindingsAt(problem, sample), ...guessesOf(problem), ...unknowns]);
  const sizesOf = (exprs: Expr[]): number[] =>
    evaluate(exprs, bindings, sample.count).map((values) => max(values.filter(Number.isFinite), Math.abs) ?? 0);

  const restate = 'Restate the problem in units that bring its numbers nearer to 1.';
  const largest = max(sizesOf(partsOnDevice(residuals))) ?? 0;
  if (largest > FLOAT32_MAX)
    return `"${name}" computes numbers near ${largest.toExponential(0)}, and float32 ends at 3e+38. ${restate}`;
  const smallest = min(scales.residuals[term]) ?? 1;
  if (smallest < SMALLEST_SIZE)
    return `"${name}" has a size near ${smallest.toExponential(0)}, which is too small to train in float32. ${restate}`;
  const miss = sizesOf(residuals).find((size, c) => size > LARGEST_RESIDUAL * scales.residuals[term][c]);
  if (miss === undefined) return undefined;
  return config.settings.scaling
    ? `"${name}" reaches ${miss.toExponential(0)} at a few points, so far above the rest that its square overflows float32. Widen the peak, or cap it.`
    : `"${name}" reaches ${miss.toExponential(0)}, whose square overflows float32. Turn scaling on.`;
}

/** A sentence or two for the user. */
export const overflowCause = (setup: Setup): string | undefined =>
  setup.problem.terms.map((_, term) => causeInTerm(setup, term)).find((cause) => cause !== undefined);
