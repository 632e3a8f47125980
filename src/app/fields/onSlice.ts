import type { Points, Problem } from '../../problem/problem';
import type { View } from '../../worker/protocol';

/** How much of the domain's depth counts as lying on the slice. */
const SHARE = 1 / 3;

/** Each point's distance from the plane on show, in units of the domain's box. */
export function distancesFromSlice({ coordinates }: Problem, { axes, through }: View, points: Points): Float64Array {
  const squares = new Float64Array(points.count);
  coordinates.forEach(({ lower, upper }, axis) => {
    if (axes.includes(axis)) return;
    points.coordinates[axis].forEach(
      (value, index) => (squares[index] += ((value - through[axis]) / (upper - lower)) ** 2),
    );
  });
  return squares.map(Math.sqrt);
}

/** The indices of the points to draw: all of them in a plane, and beyond that the third nearest to the slice. */
export function onSlice(problem: Problem, view: View, points: Points): number[] {
  const all = Array.from({ length: points.count }, (_, index) => index);
  if (problem.coordinates.length <= 2) return all;
  const distances = distancesFromSlice(problem, view, points);
  const reach = distances.toSorted()[Math.floor(points.count * SHARE)];
  return all.filter((index) => distances[index] <= reach);
}

export const pick = (column: ArrayLike<number>, indices: number[]): number[] => indices.map((index) => column[index]);
