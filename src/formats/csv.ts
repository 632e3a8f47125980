/** Points and labelled samples from CSV, and columns to CSV. Columns go by header name. */
import Papa from 'papaparse';
import { insideMask } from '../problem/geometry';
import { InputError, type Points, type Problem, type Samples } from '../problem/problem';
import { readTable, type Table } from './csvTable';

/** Coordinates in files are rounded, so one may lie this share of the box outside the domain. */
export const ROUNDING = 1e-3;

const coordinateNames = (problem: Problem): string[] => problem.coordinates.map(({ name }) => name);

function pointsOf({ lines, columns }: Table, problem: Problem): Points {
  const coordinates = coordinateNames(problem).map((name) => {
    const column = columns.get(name) as Float64Array;
    const gap = column.findIndex(Number.isNaN);
    if (gap >= 0) throw new InputError(`Line ${lines[gap]} has no value for ${name}.`);
    return column;
  });
  return { count: lines.length, coordinates };
}

/** The points may lie outside the domain. */
export const readPoints = (text: string, problem: Problem): Points =>
  pointsOf(readTable(text, coordinateNames(problem), []), problem);

/** A file may give only some of the unknowns, and a row only some of those. */
export function readSamples(text: string, problem: Problem): Samples {
  const table = readTable(text, coordinateNames(problem), problem.unknowns);
  const points = pointsOf(table, problem);
  const wanted = problem.unknowns.join(' or ');
  if (!problem.unknowns.some((name) => table.columns.has(name)))
    throw new InputError(`The header has no column ${wanted}.`);

  const values = problem.unknowns.map((name) => table.columns.get(name) ?? new Float64Array(points.count).fill(NaN));
  const bare = table.lines.find((_, n) => values.every((column) => Number.isNaN(column[n])));
  if (bare) throw new InputError(`Line ${bare} has no value for ${wanted}. Give one, or remove the line.`);

  const outside = insideMask(problem, points, ROUNDING).indexOf(0);
  if (outside >= 0) {
    const place = problem.coordinates
      .map(({ name }, axis) => `${name} = ${points.coordinates[axis][outside]}`)
      .join(', ');
    throw new InputError(`Line ${table.lines[outside]}: the point ${place} lies outside the domain.`);
  }
  return { points, values };
}

/** Seven digits usually identify a float32, and nine always do. */
function shortest(value: number): number {
  const short = Number(value.toPrecision(7));
  return Math.fround(short) === value ? short : Number(value.toPrecision(9));
}

/** NaN becomes an empty cell. Text that a spreadsheet would run as a formula gets an apostrophe in front. */
export function writeCsv(header: string[], columns: ArrayLike<number | string>[]): string {
  const cellOf = (column: ArrayLike<number | string>, n: number): number | string =>
    Number.isNaN(column[n]) ? '' : column instanceof Float32Array ? shortest(column[n]) : column[n];
  const length = Math.max(0, ...columns.map((column) => column.length));
  const rows = Array.from({ length }, (_, n) => columns.map((column) => cellOf(column, n)));
  return `${Papa.unparse([header, ...rows], { newline: '\n', escapeFormulae: /^[=+\-@\t\r]/ })}\n`;
}
