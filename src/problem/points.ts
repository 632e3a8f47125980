/** Small conversions on sets of points. */
import type { Values } from '../expr/evaluate';
import { coordinate } from '../expr/fields';
import type { Expr } from '../expr/graph';
import { constant, found, normal, type Points, type Problem } from './problem';

export const pointsFromRows = (rows: number[][], dimension: number): Points => ({
  count: rows.length,
  coordinates: Array.from({ length: dimension }, (_, axis) => Float64Array.from(rows, (row) => row[axis])),
});

export const rowsOf = ({ count, coordinates }: Points): number[][] =>
  Array.from({ length: count }, (_, n) => coordinates.map((column) => column[n]));

export function selectPoints({ coordinates, normals }: Points, indices: ArrayLike<number>): Points {
  const select = (column: Float64Array): Float64Array =>
    new Float64Array(indices.length).map((_, n) => column[indices[n]]);
  return {
    count: indices.length,
    coordinates: coordinates.map(select),
    ...(normals && { normals: normals.map(select) }),
  };
}

/** The values of everything in a residual that is known before training: coordinates, normals and constants. */
export const bindingsAt = (problem: Problem, points: Points): Map<Expr, Values> =>
  new Map<Expr, Values>([
    ...points.coordinates.map((column, axis) => [coordinate(axis), column] as const),
    ...(points.normals ?? []).map((column, axis) => [normal(axis), column] as const),
    ...problem.constants.map(({ value }, index) => [constant(index), value] as const),
  ]);

export const guessesOf = (problem: Problem): Map<Expr, Values> =>
  new Map(problem.found.map(({ guess }, k) => [found(k), guess]));

/** The unknowns, then the outputs. */
export const fieldNames = (problem: Problem): string[] => [
  ...problem.unknowns,
  ...problem.outputs.map(({ name }) => name),
];
