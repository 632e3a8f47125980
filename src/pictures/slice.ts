/** Planes and lines through a domain of any dimension, with their masks and the reference on them. */
import QuickLRU from 'quick-lru';
import type { YieldControl } from '../engine/contract';
import { insideMask } from '../problem/geometry';
import { fieldNames } from '../problem/points';
import type { Coordinate, Points, Problem } from '../problem/problem';
import { type Solution, withOutputs } from '../problem/reference';
import type { Grid, View } from './picture';

export interface Slice {
  columns: number;
  rows: number;
  /** The centres of the cells, row after row. */
  points: Points;
  inside: Uint8Array;
  /** A column for each field. */
  reference: Float32Array[] | null;
}

/** What a slice needs to know of a run. */
interface SlicedRun {
  config: { problem: string };
  problem: Problem;
  solution: Solution | null;
}

const KEPT_SLICES = 48;
/** A solver's reference takes microseconds a point, so control is yielded after this many. */
const REFERENCE_CHUNK = 1024;

export const cellCentre = ([lower, upper]: readonly [number, number], cells: number, cell: number): number =>
  lower + ((cell + 0.5) / cells) * (upper - lower);

/** The nearest view that this problem has. Each run is fitted alone, since a constant can move the domain's box. */
export function fitView(problem: Problem, view: View): View {
  const clamp = (value: number, lower: number, upper: number): number => Math.min(Math.max(value, lower), upper);
  const dimension = problem.coordinates.length;
  const [across, up] = view.axes.map((axis) => clamp(axis, 0, dimension - 1));
  const axes: View['axes'] = [across, up === across ? (across + 1) % dimension : up];
  const place = ({ lower, upper }: Coordinate, axis: number): number =>
    Number.isFinite(view.through[axis]) ? clamp(view.through[axis], lower, upper) : (lower + upper) / 2;
  return {
    ...view,
    axes,
    through: problem.coordinates.map(place),
    cutAxis: axes.includes(view.cutAxis) ? view.cutAxis : across,
    field: clamp(view.field, 0, fieldNames(problem).length - 1),
  };
}

/** A copy of a column of values on the slice, with NaN outside the domain. */
export function gridOf({ columns, rows, inside }: Slice, column: Float32Array): Grid {
  const values = column.slice(0, inside.length);
  for (let cell = 0; cell < values.length; cell++) if (!inside[cell]) values[cell] = NaN;
  return { columns, rows, values };
}

/** Null if there is no reference, or none for this field: an output of derivatives has none. */
export function referenceGrid(slice: Slice, field: number): Grid | null {
  const grid = slice.reference && gridOf(slice, slice.reference[field]);
  return grid && slice.reference?.[field].some(Number.isFinite) ? grid : null;
}

/** Remembers the latest slices, which runs with the same constants share. */
export class Slices {
  private readonly known = new QuickLRU<string, Promise<Slice>>({ maxSize: KEPT_SLICES });

  constructor(private readonly yieldControl: YieldControl) {}

  /** `side` cells along each of `axes`; a line, if the two are the same. */
  get(run: SlicedRun, axes: View['axes'], through: number[], side: number, withReference = true): Promise<Slice> {
    const solution = withReference ? run.solution : null;
    const fixed = through.filter((_, axis) => !axes.includes(axis));
    const constants = run.problem.constants.map(({ value }) => value);
    const key = JSON.stringify([axes, fixed, side, solution !== null, constants, run.config.problem]);
    const slice = this.known.get(key) ?? this.make(run.problem, solution, axes, through, side);
    this.known.set(key, slice);
    return slice;
  }

  private async make(
    problem: Problem,
    solution: Solution | null,
    [across, up]: View['axes'],
    through: number[],
    side: number,
  ): Promise<Slice> {
    const rows = across === up ? 1 : side;
    const count = side * rows;
    const coordinates = problem.coordinates.map(({ lower, upper }, axis) => {
      const column = new Float64Array(count).fill(through[axis]);
      const box = [lower, upper] as const;
      if (axis === across) return column.map((_, cell) => cellCentre(box, side, cell % side));
      return axis === up ? column.map((_, cell) => cellCentre(box, side, Math.floor(cell / side))) : column;
    });
    const points = { count, coordinates };
    const reference = solution && (await this.solve(problem, solution, points));
    return { columns: side, rows, points, inside: insideMask(problem, points), reference };
  }

  private async solve(problem: Problem, solution: Solution, { count, coordinates }: Points): Promise<Float32Array[]> {
    const columns = fieldNames(problem).map(() => new Float32Array(count));
    for (let start = 0; start < count; start += REFERENCE_CHUNK) {
      await this.yieldControl();
      const end = Math.min(start + REFERENCE_CHUNK, count);
      const chunk = { count: end - start, coordinates: coordinates.map((column) => column.slice(start, end)) };
      withOutputs(problem, chunk, solution(chunk)).forEach((values, field) => columns[field].set(values, start));
    }
    return columns;
  }
}
