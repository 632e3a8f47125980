/** Finds the derivative channels that some expressions of a problem need. */
import type { Channel } from '../engine/jet';
import { gradient } from '../expr/differentiate';
import { type Axes, fieldOf } from '../expr/fields';
import { type Expr, splitFactor, ZERO } from '../expr/graph';
import { variablesOf } from '../expr/traverse';
import { type Problem, unknown } from '../problem/problem';

/** Every derivative that the chain rule brings into the one along `axes`, itself included. */
const lowerDerivatives = (axes: Axes): Axes[] =>
  axes.reduce<Axes[]>((found, axis) => found.flatMap((lower) => [lower, [...lower, axis]]), [[]]);

/**
 * Groups pure second derivatives that the expressions use only as a fixed sum, such as a Laplacian. That is so when
 * their coefficients, in every expression and for every unknown, are the same up to one number each.
 */
function fixedSums(problem: Problem, exprs: Expr[], candidates: Axes[], site: number): Channel[] {
  const coefficients = exprs.flatMap((expr) =>
    problem.unknowns.map((_, index) =>
      gradient(
        expr,
        candidates.map((axes) => unknown(index, axes, site)),
      ),
    ),
  );
  const sums = new Map<string, Channel>();
  candidates.forEach((axes, k) => {
    const column = coefficients.map((row) => splitFactor(row[k]));
    const weight = column.find(([factor]) => factor !== 0)?.[0] ?? 1;
    const signature = coefficients.every((row) => row[k] === ZERO)
      ? `alone ${k}`
      : column.map(([factor, rest]) => `${factor / weight}·${rest.id}`).join();
    const channel = sums.get(signature) ?? { site, parts: [] };
    channel.parts.push({ weight, axes });
    sums.set(signature, channel);
  });
  return [...sums.values()].map(({ parts }) => ({
    site,
    parts: parts.map(({ weight, axes }) => ({ weight: weight / parts[0].weight, axes })),
  }));
}

function channelsAt(problem: Problem, exprs: Expr[], site: number): Channel[] {
  const used = variablesOf(exprs).flatMap((node) => {
    const axes = fieldOf(node)?.axes;
    return axes && problem.unknowns.some((_, index) => node === unknown(index, axes, site)) ? [axes] : [];
  });
  if (used.length === 0 && site > 0) return [];
  const distinct = (list: Axes[]): Map<string, Axes> => new Map(list.map((axes) => [axes.join(), axes]));
  const needed = [...distinct([[], ...used.flatMap(lowerDerivatives)]).values()].sort(
    (a, b) => a.length - b.length || a.reduce((order, axis, k) => order || axis - b[k], 0),
  );
  const underOthers = distinct(used.flatMap((axes) => lowerDerivatives(axes).slice(0, -1)));
  const maySum = (axes: Axes): boolean => axes.length === 2 && axes[0] === axes[1] && !underOthers.has(axes.join());
  return [
    ...needed.filter((axes) => !maySum(axes)).map((axes) => ({ site, parts: [{ weight: 1, axes }] })),
    ...fixedSums(problem, exprs, needed.filter(maySum), site),
  ];
}

export const channelsFor = (problem: Problem, exprs: Expr[]): Channel[] =>
  [0, 1].flatMap((site) => channelsAt(problem, exprs, site));
