import type { Points, Problem } from '../../problem/problem';
import type { View } from '../../worker/protocol';

/** How much of the domain's depth counts as lying on the slice. */
const SHARE = 1 / 3;
/** Labelled samples further than this from the slice are drawn faint, and a click passes them by. */
export const DEPTH = 0.15;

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

/** Whether a term lies on a face that the slice is parallel to and not near, such as t = 0 seen at t = 0.5. */
export function isOffSlice({ terms, coordinates }: Problem, { axes, through }: View, term: number): boolean {
  const { region } = terms[term];
  if (region.kind !== 'face' || axes.includes(region.axis)) return false;
  const { lower, upper } = coordinates[region.axis];
  return Math.abs(region.value - through[region.axis]) > DEPTH * (upper - lower);
}

export const pick = (column: ArrayLike<number>, indices: number[]): number[] => indices.map((index) => column[index]);
