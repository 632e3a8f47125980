/** Looks for places where the given part of a term, all that does not depend on an unknown, is not a finite float32. */
import { evaluate } from '../../expr/evaluate';
import { knownParts } from '../../expr/traverse';
import { insideMask } from '../geometry';
import { bindingsAt, guessesOf, selectPoints } from '../points';
import { type Points, type Problem, type Term } from '../problem';
import { randomStream } from '../random';
import { samplePoints } from '../sampling';

/** Singular points tend to lie at round coordinates, which random points never hit. */
const LATTICE = 20;

const draw = (problem: Problem, { region }: Term, count: number): Points =>
  samplePoints(problem, region, count, 'latin-hypercube', randomStream(0, 'finite'));

function firstFault(problem: Problem, term: Term, points: Points): string | undefined {
  const bindings = new Map([...bindingsAt(problem, points), ...guessesOf(problem)]);
  const given = knownParts(term.residuals, (node) => bindings.has(node));
  const isFault = (value: number): boolean => !Number.isFinite(Math.fround(value));
  const column = evaluate(given, bindings, points.count).find((values) => values.some(isFault));
  if (!column) return undefined;
  const n = column.findIndex(isFault);
  const place = problem.coordinates.map(({ name }, axis) => `${name} = ${+points.coordinates[axis][n].toPrecision(3)}`);
  const subject = term === problem.terms[0] ? 'The equation' : `The condition "${term.name}"`;
  if (Number.isFinite(column[n]))
    return `${subject} has the value ${column[n].toExponential(0)} at ${place.join(', ')}, and training computes in float32, which ends at 3e+38. Restate the problem in units that bring its numbers nearer to 1.`;
  return `${subject} is not finite at ${place.join(', ')}. Look for a division by zero, an overflow, or a root or logarithm out of range.`;
}

/** A fault over a whole stretch of a term's region, which training would meet. */
export const undefinedStretch = (problem: Problem): string | undefined =>
  problem.terms.map((term) => firstFault(problem, term, draw(problem, term, 256))).find(Boolean);

/** A fault at a single point inside the domain. One on its edge, such as that of u_r/r at r = 0, does no harm. */
export function singularPoint(problem: Problem): string | undefined {
  const [equation] = problem.terms;
  const { count, coordinates } = draw(problem, equation, 2048);
  const snapped = problem.coordinates.map(({ lower, upper }, axis) => {
    const step = (upper - lower) / LATTICE;
    return coordinates[axis].map((x) => {
      const node = lower + step * Math.min(LATTICE - 1, Math.max(1, Math.round((x - lower) / step)));
      return lower < 0 && upper > 0 && Math.abs(node) <= step / 2 ? 0 : Number(node.toPrecision(12));
    });
  });
  const points = { count, coordinates: snapped };
  const inside = insideMask(problem, points, 0);
  return firstFault(
    problem,
    equation,
    selectPoints(
      points,
      [...inside.keys()].filter((n) => inside[n]),
    ),
  );
}
