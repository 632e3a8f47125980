/** Checks a closed form against the terms that it is meant to satisfy. */
import { gradient } from '../../expr/differentiate';
import { evaluate } from '../../expr/evaluate';
import { coordinate } from '../../expr/fields';
import { add, type Expr } from '../../expr/graph';
import { substitute, variablesOf } from '../../expr/traverse';
import { type Derivative, derivativesIn } from '../derivatives';
import { Budget } from '../language/budget';
import { ParseError } from '../language/errors';
import { bindingsAt } from '../points';
import type { Points, Problem, Term } from '../problem';
import { randomStream } from '../random';
import { samplePoints } from '../sampling';

const POINTS = 64;
/** Of the size that a residual's parts have. It admits constants typed to six digits. */
const TOLERANCE = 1e-5;

/** Singular points, such as a corner, say nothing about the rest. */
function rootMeanSquare(values: Float64Array): number {
  const finite = values.filter(Number.isFinite);
  return Math.hypot(...finite) / Math.sqrt(finite.length || 1);
}

function firstMiss(problem: Problem, terms: Term[], exact: Expr[]): string | null {
  const budget = new Budget();
  const extent = (axis: number): number => problem.coordinates[axis].upper - problem.coordinates[axis].lower;
  const draw = (term: Term): Points =>
    samplePoints(problem, term.region, POINTS, 'latin-hypercube', randomStream(0, 'exact'));
  const inside = bindingsAt(problem, draw(terms[0]));
  const values = evaluate(exact, inside, POINTS);
  if (!values.every((column) => column.every(Number.isFinite))) return 'is not finite all over the domain';

  /** The closed form of an unknown's derivative, and how large it is in the domain at large. */
  function closedForm({ index, axes, site }: Derivative, { region }: Term): { form: Expr; size: number } {
    const form = budget.along(exact[index], axes, { line: 1, column: 1 });
    const floor = axes.reduce((size, axis) => size / extent(axis), rootMeanSquare(values[index]));
    const size = Math.max(rootMeanSquare(evaluate([form], inside, POINTS)[0]), 1e-6 * floor);
    if (region.kind !== 'periodic' || site === 0) return { form, size };
    const x = coordinate(region.axis);
    return { form: substitute([form], new Map([[x, add(x, extent(region.axis))]]))[0], size };
  }

  for (const term of terms) {
    const bindings = bindingsAt(problem, draw(term));
    const forms = new Map(
      derivativesIn(problem, term.residuals).map((derivative) => [derivative.node, closedForm(derivative, term)]),
    );
    for (const [node, { form }] of forms) bindings.set(node, evaluate([form], bindings, POINTS)[0]);
    for (const residual of term.residuals) {
      // A constant to find whose true value is not given leaves nothing to check.
      if (!variablesOf([residual]).every((node) => bindings.has(node))) continue;
      const [miss, ...slopes] = evaluate([residual, ...gradient(residual, [...forms.keys()])], bindings, POINTS).map(
        rootMeanSquare,
      );
      const scale = [...forms.values()].reduce((sum, { size }, i) => sum + slopes[i] * size, 0);
      if (miss > TOLERANCE * scale + Number.EPSILON ** 2)
        return `misses ${term === terms[0] ? 'the equation' : `the condition "${term.name}"`} by ${+miss.toPrecision(2)} (root mean square)`;
    }
  }
  return null;
}

/** What is wrong with `exact`, as the end of a sentence about it. In `terms`, constants to find have their true values. */
export function faultOf(problem: Problem, terms: Term[], exact: Expr[]): string | null {
  try {
    return firstMiss(problem, terms, exact);
  } catch (error) {
    if (error instanceof ParseError) return 'has derivatives too large to check';
    throw error;
  }
}
