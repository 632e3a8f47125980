/** Turns weights at scattered points into a heatmap. */
import type { Problem } from '../../problem/problem';
import type { Grid, Picture } from '../../worker/protocol';
import { onSlice, pick } from '../fields/onSlice';
import type { ColourScale } from '../plot/colours';
import { cellAt, clamp, diverging, extent, type Interval, shareOf } from '../plot/ranges';
import { isCurve } from '../state/slice';

const CELLS = 56;

/** One pass of the kernel [1, 2, 1] / 4 along the rows, and one along the columns. */
function blur(cells: Float32Array, columns: number): void {
  for (const stride of [1, columns]) {
    const before = cells.slice();
    for (let cell = 0; cell < cells.length; cell++) {
      const column = cell % columns;
      const previous = stride === 1 ? column > 0 : cell >= stride;
      const next = stride === 1 ? column < columns - 1 : cell + stride < cells.length;
      cells[cell] =
        before[cell] / 2 + (previous ? before[cell - stride] / 4 : 0) + (next ? before[cell + stride] / 4 : 0);
    }
  }
}

/** The local mean of `values`, smoothed over about the distance between points. With no `ys`, the grid is one cell high. */
export function spread(
  xs: ArrayLike<number>,
  ys: ArrayLike<number> | null,
  values: ArrayLike<number> | null,
  [x, y]: Interval[],
): Grid {
  const side = ys ? clamp(Math.round(1.5 * Math.sqrt(xs.length)), 4, CELLS) : clamp(xs.length, 1, 2 * CELLS);
  const [columns, rows] = [side, ys ? side : 1];
  const sums = new Float32Array(columns * rows);
  if (!values) return { columns, rows, values: sums };
  const counts = new Float32Array(columns * rows);
  const cellOf = (value: number, range: Interval): number =>
    clamp(Math.floor(shareOf(value, range) * side), 0, side - 1);
  for (let index = 0; index < xs.length; index++) {
    if (!Number.isFinite(values[index])) continue;
    const cell = (ys ? cellOf(ys[index], y) * columns : 0) + cellOf(xs[index], x);
    sums[cell] += values[index];
    counts[cell]++;
  }
  for (let pass = 0; pass < (ys ? 2 : 3); pass++) {
    blur(sums, columns);
    blur(counts, columns);
  }
  return { columns, rows, values: sums.map((sum, cell) => (counts[cell] > 0 ? sum / counts[cell] : 0)) };
}

/** A heatmap's colours span its smoothed values; where the weights are drawn as heights, the axis spans them all. */
export const weightScale = (pictures: Picture[], grids: (Grid | null)[]): ColourScale =>
  diverging(
    'weight',
    extent(pictures.map(({ view, terms }, run) => (isCurve(view) ? terms[0].logWeights : grids[run]?.values) ?? [])),
  );

/** log(N·ω) of the equation's points over the slice on show: zero for a run without point weights. */
export function weightGrid(problem: Problem, { view, terms: [{ points, logWeights }], prediction }: Picture): Grid {
  const indices = onSlice(problem, view, points);
  const [xs, ys] = view.axes.map((axis) => pick(points.coordinates[axis], indices));
  const ranges = view.axes.map((axis): Interval => [problem.coordinates[axis].lower, problem.coordinates[axis].upper]);
  const grid = spread(xs, isCurve(view) ? null : ys, logWeights && pick(logWeights, indices), ranges);
  if (problem.shapes.length === 0) return grid;
  // Where the domain has a shape, its outline comes from the finer grid of the prediction.
  const { columns, rows } = prediction;
  const inside = (cell: number): number =>
    cellAt(grid, ((cell % columns) + 0.5) / columns, (Math.floor(cell / columns) + 0.5) / rows);
  return { columns, rows, values: prediction.values.map((value, cell) => (Number.isNaN(value) ? NaN : inside(cell))) };
}
