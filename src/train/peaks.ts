/** Finds a narrow peak from the tail that a sample of points has seen of it. */
import { maxIndex, median, range } from 'd3-array';
import { insideMask } from '../problem/geometry';
import { selectPoints } from '../problem/points';
import type { Domain, Points } from '../problem/problem';

/** Each round looks this much closer, down to a ten-millionth of the domain. */
const [ZOOM, ROUNDS] = [3, 15];
/** A sample whose largest value is this many times its median may be on a tail. */
const SPIKE = 100;

/**
 * `points`, with the one where `sizesAt` is largest moved up to the peak nearby. They are returned as they are if none
 * stands out, or if the sizes grow without end, as they do towards a singularity.
 */
export function withPeak(domain: Domain, points: Points, sizesAt: (points: Points) => Float64Array): Points {
  const sizes = sizesAt(points);
  const best = maxIndex(sizes);
  if (!(sizes[best] > SPIKE * (median(sizes) ?? 0))) return points;
  // Between points of one flat face, every point is on that face.
  const { normals = [] } = points;
  const others = selectPoints(
    points,
    range(points.count).filter((n) => normals.every((column) => column[n] === column[best])),
  );
  let peak = points.coordinates.map((column) => column[best]);
  const heights = [sizes[best]];
  for (let round = 1; round <= ROUNDS; round++) {
    const near = {
      ...others,
      coordinates: others.coordinates.map((column, axis) =>
        column.map((x) => peak[axis] + (x - peak[axis]) / ZOOM ** round),
      ),
    };
    const inside = insideMask(domain, near);
    const found = sizesAt(near).map((size, n) => size * inside[n]);
    const top = maxIndex(found);
    if (found[top] > heights[round - 1]) peak = near.coordinates.map((column) => column[top]);
    heights.push(Math.max(heights[round - 1], found[top] || 0));
  }
  if (!(heights[ROUNDS] < 2 * heights[ROUNDS - 4])) return points;
  return { ...points, coordinates: points.coordinates.map((column, axis) => column.with(best, peak[axis])) };
}
