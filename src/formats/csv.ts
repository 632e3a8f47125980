/** Points and labelled samples from CSV, and columns to CSV. Columns go by header name, or as the user chooses. */
import Papa from 'papaparse';
import { insideMask } from '../problem/geometry';
import { InputError, type Points, type Problem, type Samples } from '../problem/problem';
import { type ChosenColumns, findHeader, type Places, placesOf, type Wanted } from './csvHeader';
import { linesOf, readTable, type Table, whyUnreadable } from './csvTable';

/** Coordinates in files are rounded, so one may lie this share of the box outside the domain. */
export const ROUNDING = 1e-3;

/** What was read from a file, and the lines that were skipped for having no value. */
export interface Reading<T> {
  read: T;
  skipped: number[];
}

const coordinateNames = (problem: Problem): string[] => problem.coordinates.map(({ name }) => name);

const wantedFor = (problem: Problem, optional = problem.unknowns): Wanted => ({
  required: coordinateNames(problem),
  optional,
  others: [...problem.constants, ...problem.found].map(({ name }) => name),
});

const linesText = (lines: number[]): string =>
  `line${lines.length > 1 ? 's' : ''} ${lines.slice(0, 5).join(', ')}${lines.length > 5 ? ' and more' : ''}`;

function pointsOf({ lines, columns }: Table, problem: Problem): Points {
  const coordinates = coordinateNames(problem).map((name) => {
    const column = columns.get(name) as Float64Array;
    const gaps = lines.filter((_, n) => Number.isNaN(column[n]));
    if (gaps.length > 0) throw new InputError(`The coordinate ${name} is missing on ${linesText(gaps)}.`);
    return column;
  });
  return { count: lines.length, coordinates };
}

/** The points may lie outside the domain. */
export function readPoints(text: string, problem: Problem, chosen: ChosenColumns = {}): Reading<Points> {
  const table = readTable(text, wantedFor(problem, []), chosen);
  return { read: pointsOf(table, problem), skipped: table.skipped };
}

/** A file may give only some of the unknowns, and a row only some of those. */
export function readSamples(text: string, problem: Problem, chosen: ChosenColumns = {}): Reading<Samples> {
  const table = readTable(text, wantedFor(problem), chosen);
  const points = pointsOf(table, problem);
  const values = problem.unknowns.map((name) => table.columns.get(name) ?? new Float64Array(points.count).fill(NaN));
  const outside = insideMask(problem, points, ROUNDING).indexOf(0);
  if (outside >= 0) {
    const place = problem.coordinates
      .map(({ name }, axis) => `${name} = ${points.coordinates[axis][outside]}`)
      .join(', ');
    throw new InputError(`Line ${table.lines[outside]}: the point ${place} lies outside the domain.`);
  }
  return { read: { points, values }, skipped: table.skipped };
}

/** The headings of a file of samples, and the column that each coordinate and unknown has so far. */
export function columnsOf(
  text: string,
  problem: Problem,
  chosen: ChosenColumns,
): { headings: string[]; places: Places } {
  const header = findHeader(whyUnreadable(text) ? [] : linesOf(text, 0), wantedFor(problem));
  return { headings: header.headings, places: placesOf(header, wantedFor(problem), chosen) };
}

/** "Skipped 2 rows without a value: lines 4, 9." */
export const skippedText = (lines: number[]): string =>
  `Skipped ${lines.length.toLocaleString('en')} row${lines.length > 1 ? 's' : ''} without a value: ${linesText(lines)}.`;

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
