/**
 * Counts a problem's conditions against the orders of its equations. A count cannot prove that a problem is well
 * posed, and a problem may lack a condition on purpose, so these are warnings.
 */
import { range, sort, sum } from 'd3-array';
import { derivativesIn } from '../derivatives';
import { sectionOf, spatialAxes } from '../geometry';
import { patchesOf } from '../patches';
import { type Problem, type Term, unknown } from '../problem';

const CONSEQUENCE = 'so a small loss may not mean a right answer.';

/** For each unknown, the equations' highest order along an axis. */
function ordersAlong(problem: Problem, axis: number): number[] {
  const used = derivativesIn(problem, problem.terms[0].residuals);
  return problem.unknowns.map((_, k) =>
    Math.max(0, ...used.filter(({ index }) => index === k).map(({ axes }) => axes.filter((a) => a === axis).length)),
  );
}

const onFacesOf = ({ terms }: Problem, axis: number): Term[] =>
  terms.filter(({ region }) => region.kind === 'face' && region.axis === axis);

const componentsOf = (terms: Term[]): number => sum(terms, ({ residuals }) => residuals.length);

function missingInTime(problem: Problem, axis: number): string[] {
  const orders = ordersAlong(problem, axis);
  const terms = onFacesOf(problem, axis);
  if (componentsOf(terms) >= sum(orders)) return [];
  const open = orders.flatMap((count, index) => range(count).map((order) => ({ index, order })));
  // A condition settles one value, however many it mentions. Those that mention the fewest choose first.
  const mentions = terms.flatMap(({ residuals }) => residuals.map((residual) => derivativesIn(problem, [residual])));
  for (const used of sort(mentions, ({ length }) => length)) {
    const settled = open.findIndex(({ index, order }) =>
      used.some((each) => each.index === index && each.axes.filter((a) => a === axis).length === order),
    );
    if (settled >= 0) open.splice(settled, 1);
  }
  const [{ index, order }] = open;
  const name = problem.unknowns[index];
  const start = `at t = ${+problem.coordinates[axis].lower.toPrecision(6)}`;
  if (order === 0 && problem.terms[0].residuals.includes(unknown(index, [axis])))
    return [
      `${name}_t = 0 leaves the value of ${name} open, so only labelled samples can determine it. Give it a value ${start}, or if it is one number to learn, write: find ${name} = 1`,
    ];
  const what = order === 1 ? 'initial velocity' : 'initial condition';
  const subscript = order === 0 ? '' : `_${'t'.repeat(order)}`;
  return [`An ${what} is missing, ${CONSEQUENCE} Add one such as: ${start}: ${name}${subscript} = 0`];
}

/** An equation of the second order or more needs a condition on every part of the boundary. */
function bareParts(problem: Problem, axes: number[]): string[] {
  const regions = problem.terms.map(({ region }) => region);
  if (axes.length === 0 || regions.some(({ kind }) => kind === 'boundary')) return [];
  const borders = problem.shapes.length > 0 ? sectionOf(problem).borders : [];
  const isCovered = (shape: number): boolean =>
    regions.some((region) => region.kind === 'shape' && region.shape === shape);
  const shapes = problem.shapes.filter((_, k) =>
    borders.some(({ shapes }) => shapes.includes(k) && !shapes.some(isCovered)),
  );
  const faces = axes
    .filter((axis) => !problem.periodicAxes.includes(axis))
    .flatMap((axis) => {
      const { name, lower, upper } = problem.coordinates[axis];
      const isBare = (value: number): boolean =>
        !regions.some((region) => region.kind === 'face' && region.axis === axis && region.value === value) &&
        patchesOf(problem, { kind: 'face', axis, value }).length > 0 &&
        !regions.some((region) => region.kind === 'shape' && problem.shapes[region.shape].keep);
      return [lower, upper].filter(isBare).map((value) => `at ${name} = ${+value.toPrecision(6)}`);
    });
  return [...faces, ...shapes.map(({ name }) => `on ${name}`)];
}

function missingInSpace(problem: Problem): string[] {
  const open = spatialAxes(problem).filter((axis) => !problem.periodicAxes.includes(axis));
  // An ODE may have all of its conditions at one end.
  const diffusive = spatialAxes(problem).filter(
    (axis) => problem.coordinates.length > 1 && Math.max(...ordersAlong(problem, axis)) >= 2,
  );
  const bare = bareParts(problem, diffusive);
  if (bare.length > 0)
    return [
      `There is no boundary condition ${bare.slice(0, 4).join(', ')}${bare.length > 4 ? ' and more' : ''}, ${CONSEQUENCE}`,
    ];

  const around = problem.terms.filter(({ region }) => region.kind === 'boundary' || region.kind === 'shape');
  return open.flatMap((axis) => {
    // Beside unknowns of higher order, one of the first, such as a pressure, has no condition of its own.
    const orders = ordersAlong(problem, axis);
    const needed = sum(orders.filter((order) => order >= 2)) || sum(orders);
    const given = componentsOf(onFacesOf(problem, axis)) + 2 * componentsOf(around);
    const { name } = problem.coordinates[axis];
    if (given >= needed) return [];
    return [
      `A boundary condition is missing: along ${name} the equations need ${needed} and have ${given}, ${CONSEQUENCE}`,
    ];
  });
}

export function missingConditions(problem: Problem): string[] {
  const { timeAxis, periodicAxes } = problem;
  const inTime = timeAxis === null || periodicAxes.includes(timeAxis) ? [] : missingInTime(problem, timeAxis);
  return [...inTime, ...missingInSpace(problem)];
}

/** The unknowns to which any constant could be added. */
export function floatingUnknowns(problem: Problem): number[] {
  const fixing = problem.terms.filter(({ region }) => region.kind !== 'periodic').flatMap(({ residuals }) => residuals);
  const used = derivativesIn(problem, fixing);
  return [...problem.unknowns.keys()].filter((k) => !used.some(({ index, axes }) => index === k && axes.length === 0));
}
