/** Finds the derivative channels that some expressions of a problem need. */
import { groups } from 'd3-array';
import type { Channel } from '../engine/jet';
import { gradient } from '../expr/differentiate';
import { type Axes } from '../expr/fields';
import { div, type Expr, number, ONE, splitFactor, ZERO } from '../expr/graph';
import { variablesOf } from '../expr/traverse';
import { derivativesIn } from '../problem/derivatives';
import { constant, type Problem, unknown } from '../problem/problem';

/** Every derivative that the chain rule brings into the one along `axes`, itself included. */
const lowerDerivatives = (axes: Axes): Axes[] =>
  axes.reduce<Axes[]>((found, axis) => found.flatMap((lower) => [lower, [...lower, axis]]), [[]]);

const ratio = (a: Expr, b: Expr): Expr => {
  const [[p, x], [q, y]] = [a, b].map(splitFactor);
  return x === y ? number(p / q) : div(a, b);
};

/**
 * Groups the derivatives that the expressions use only as a fixed sum, such as a Laplacian or u_t − ν·u_xx. That is so
 * when their coefficients, in every expression and for every unknown, are the same up to one constant each.
 */
function fixedSums(problem: Problem, exprs: Expr[], candidates: Axes[], site: number): Channel[] {
  const constants = problem.constants.map((_, index) => constant(index));
  const split = (coefficient: Expr): [factor: Expr, rest: Expr] => {
    if (variablesOf([coefficient]).every((node) => constants.includes(node))) return [coefficient, ONE];
    const [factor, rest] = splitFactor(coefficient);
    return [number(factor), rest];
  };
  const coefficients = exprs.flatMap((expr) =>
    problem.unknowns.map((_, index) =>
      gradient(
        expr,
        candidates.map((axes) => unknown(index, axes, site)),
      ),
    ),
  );
  const parts = candidates.map((axes, k) => {
    const column = coefficients.map((row) => split(row[k]));
    const weight = column.find(([factor]) => factor !== ZERO)?.[0];
    const shape = column.map(([factor, rest]) => [ratio(factor, weight ?? ONE), rest]).flat();
    return { axes, weight: weight ?? ONE, shape, alone: !weight };
  });
  return groups(parts, ({ axes, shape, alone }) => (alone ? `alone ${axes}` : shape.map(({ id }) => id).join()))
    .flatMap(([, group]) => {
      // The weights are divided by the first, so it must not be a constant that could be set to zero.
      const plain = group.find(({ weight }) => weight.op === 'number');
      if (plain) return [[plain, ...group.filter((part) => part !== plain)]];
      return groups(group, ({ weight }) => splitFactor(weight)[1].id).map(([, alike]) => alike);
    })
    .map((group) => ({
      site,
      parts: group.map(({ weight, axes }) => ({ weight: ratio(weight, group[0].weight), axes })),
    }));
}

function channelsAt(problem: Problem, exprs: Expr[], site: number): Channel[] {
  const used = derivativesIn(problem, exprs).flatMap((derivative) =>
    derivative.site === site ? [derivative.axes] : [],
  );
  if (used.length === 0 && site > 0) return [];
  const distinct = (list: Axes[]): Map<string, Axes> => new Map(list.map((axes) => [axes.join(), axes]));
  const needed = [...distinct([[], ...used.flatMap(lowerDerivatives)]).values()].sort(
    (a, b) => a.length - b.length || a.reduce((order, axis, k) => order || axis - b[k], 0),
  );
  const underOthers = distinct(used.flatMap((axes) => lowerDerivatives(axes).slice(0, -1)));
  const maySum = (axes: Axes): boolean => axes.length > 0 && !underOthers.has(axes.join());
  return [
    ...needed.filter((axes) => !maySum(axes)).map((axes) => ({ site, parts: [{ weight: ONE, axes }] })),
    ...fixedSums(problem, exprs, needed.filter(maySum), site),
  ];
}

export const channelsFor = (problem: Problem, exprs: Expr[]): Channel[] =>
  [0, 1].flatMap((site) => channelsAt(problem, exprs, site));
