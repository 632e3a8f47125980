/** The true solution of a problem at its current constants, or the reason that none is known. */
import QuickLRU from 'quick-lru';
import { evaluate } from '../expr/evaluate';
import { type Expr, number } from '../expr/graph';
import { substitute, variablesOf } from '../expr/traverse';
import { faultOf } from './checks/exact';
import { bindingsAt } from './points';
import { constant, found, type Points, type Problem, type Term, unknown } from './problem';
import { coleHopf } from './solvers/coleHopf';
import { type Evolution, evolutionOf, type Flow, type Recognised, type Solver } from './solvers/evolution';
import { splitStep } from './solvers/splitStep';

/** A column for each unknown. */
export type Solution = (points: Points) => Float64Array[];

export interface Reference {
  solution: Solution | null;
  /** Why there is no solution. */
  notice: string | null;
}

const SOLVERS = { 'cole-hopf': coleHopf, 'split-step': splitStep };
const KEPT_FLOWS = 8;

const none = (reason: string): Reference => ({ solution: null, notice: `${reason}, so no error can be shown.` });

/** The value of each constant, and the true value of each constant to find that has one. */
const knownValues = (problem: Problem): Map<Expr, Expr> =>
  new Map([
    ...problem.constants.map(({ value }, index) => [constant(index), number(value)] as const),
    ...problem.found.flatMap(({ exact }, index) => (exact === null ? [] : [[found(index), number(exact)] as const])),
  ]);

function trueTerms(problem: Problem): Term[] {
  const values = knownValues(problem);
  return problem.terms.map((term) => ({ ...term, residuals: substitute(term.residuals, values) }));
}

/** An entry holds its initial state, because the ids in its key last only as long as those graphs do. */
const flows = new QuickLRU<string, { flow: Flow | null; initial: Expr[] }>({ maxSize: KEPT_FLOWS });

function flowOf(solver: Solver, recognised: Recognised, { initial, ...box }: Evolution): Flow | null {
  const key = JSON.stringify([solver.name, recognised.parameters, box, initial.map(({ id }) => id)]);
  const entry = flows.get(key) ?? { flow: recognised.solve(), initial };
  flows.set(key, entry);
  return entry.flow;
}

function solved(problem: Problem, solver: Solver): Reference {
  const terms = trueTerms(problem);
  const evolution = evolutionOf(problem, terms);
  const recognised = evolution && solver.recognise(terms[0].residuals, evolution);
  if (!recognised)
    return none(`The ${solver.name} reference solves ${solver.scope}. This problem is not known to be of that kind`);
  const flow = flowOf(solver, recognised, evolution);
  if (!flow) return none(`The ${solver.name} reference is not accurate for these constants and this initial state`);
  const { t, x, time, space } = evolution;
  return {
    solution: ({ coordinates }) =>
      flow(
        coordinates[t].map((now) => now - time.lower),
        coordinates[x].map((here) => here - space.lower),
      ),
    notice: null,
  };
}

function stated(problem: Problem): Reference {
  const exact = problem.exact.filter((form) => form !== null);
  if (exact.length === 0) return none('The problem has no "exact" solution and no "reference"');
  const missing = problem.unknowns.filter((_, index) => !problem.exact[index]);
  if (missing.length > 0) return none(`The problem has no "exact" line for ${missing.join(', ')}`);
  const fault = faultOf(problem, trueTerms(problem), exact);
  if (fault) return none(`The "exact" solution ${fault}`);
  return { solution: (points) => evaluate(exact, bindingsAt(problem, points), points.count), notice: null };
}

const references = new WeakMap<Problem, Reference>();

/** A closed form that holds is preferred to a solver. */
export function referenceOf(problem: Problem): Reference {
  let reference = references.get(problem) ?? stated(problem);
  if (!reference.solution && problem.solver) reference = solved(problem, SOLVERS[problem.solver]);
  references.set(problem, reference);
  return reference;
}

/** Appends a column for each output. It is NaN if the output needs derivatives, or a constant whose value is not known. */
export function withOutputs(problem: Problem, points: Points, unknowns: Float64Array[]): Float64Array[] {
  const bindings = bindingsAt(problem, points);
  unknowns.forEach((column, index) => bindings.set(unknown(index), column));
  const outputs = substitute(
    problem.outputs.map(({ expr }) => expr),
    knownValues(problem),
  );
  for (const node of variablesOf(outputs)) if (!bindings.has(node)) bindings.set(node, NaN);
  return [...unknowns, ...evaluate(outputs, bindings, points.count)];
}
