import type { Points, Problem, Region } from '../../problem/problem';
import { axisOf } from '../fields/layers';
import type { Axis } from '../plot/Plot';
import { shareOf } from '../plot/ranges';

export interface Unrolled {
  x: Axis;
  xs: ArrayLike<number>;
}

/** Lays a condition's points out along a line: by its first free coordinate, or round a boundary in the plane. */
export function unroll(problem: Problem, region: Region, { coordinates, count }: Points): Unrolled {
  const all = problem.coordinates.map((_, axis) => axis);
  const space = all.filter((axis) => axis !== problem.timeAxis);
  if (!('axis' in region) && space.length >= 2) {
    const outline = region.kind === 'shape' ? problem.shapes[region.shape].outline : null;
    const [across, up] = space.slice(0, 2).map((axis, side) => {
      const { range } = axisOf(problem, axis);
      const centre = !outline
        ? (range[0] + range[1]) / 2
        : outline.kind === 'disc'
          ? outline.centre[side]
          : outline.vertices.reduce((sum, vertex) => sum + vertex[side], 0) / outline.vertices.length;
      return coordinates[axis].map((value) => shareOf(value, range) - shareOf(centre, range));
    });
    const xs = across.map((value, index) => ((Math.atan2(up[index], value) * 180) / Math.PI + 360) % 360);
    return { x: { name: 'angle', range: [0, 360] }, xs };
  }
  const free = 'axis' in region ? all.find((axis) => axis !== region.axis) : (problem.timeAxis ?? 0);
  if (free === undefined) return { x: { name: '', range: [-1, 1], bare: true }, xs: new Float64Array(count) };
  return { x: axisOf(problem, free), xs: coordinates[free] };
}
