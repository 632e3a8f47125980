/** Named columns of numbers from a CSV file as people save them. A row is read, counted as skipped, or refused by its line. */
import { InputError } from '../problem/problem';
import { quote } from '../experiment/validate';
import { cellsOf, isBlank, isNumber, readNumbers, split } from './csvCells';
import {
  checkPlaces,
  type ChosenColumns,
  findHeader,
  type Header,
  MAX_PREAMBLE,
  placesOf,
  type Wanted,
} from './csvHeader';

export const MAX_ROWS = 1_000_000;

export interface Table {
  /** Each row's line in the file. */
  lines: number[];
  /** The columns that were asked for and are present, with NaN for a cell without a value. */
  columns: Map<string, Float64Array>;
  /** The lines that have no value. */
  skipped: number[];
}

interface Row {
  line: number;
  cells: string[];
}

/** Why a file has no lines to read, if it has none. */
export function whyUnreadable(text: string): string | null {
  if (text.trim() === '') return 'The file is empty.';
  return text.includes('\0') ? 'The file is not UTF-8 text. Save it as "CSV UTF-8".' : null;
}

export function linesOf(text: string, most: number): string[] {
  return text
    .trimEnd()
    .replace(/^\ufeff/, '')
    .split(/\r\n?|\n/, most + MAX_PREAMBLE + 1);
}

function rowsUnder({ line, delimiter, headings }: Header, lines: string[]): Row[] {
  const isData = (text: string): boolean => {
    const cells = cellsOf(text, delimiter).filter(Boolean);
    return (
      cells.length >= headings.filter(Boolean).length &&
      cells.every((cell) => isNumber(cell) || isBlank(cell)) &&
      cells.some(isNumber)
    );
  };
  const early = lines.slice(0, line).findIndex(isData);
  if (early >= 0) throw new InputError(`Line ${early + 1} has numbers above the header, which is on line ${line}.`);

  const { data, errors } = split(lines.slice(line), delimiter);
  let next = line + 1;
  const rows = data.map((cells) => {
    const row = { line: next, cells };
    next += cells.reduce((count, cell) => count + (cell.includes('\n') ? cell.split('\n').length - 1 : 0), 1);
    return row;
  });
  if (errors.length > 0)
    throw new InputError(`Line ${rows[errors[0].row ?? 0].line}: a quotation mark is not closed properly.`);
  return rows.filter(({ cells }) => cells.some(Boolean));
}

/** A unit or a note. A mistyped number or a spreadsheet's error is neither, so that it is refused and not skipped. */
const isWord = (cell = ''): boolean =>
  isBlank(cell) || !/(^|[\s<>=~])\W*\p{Nd}|^#\w|^\W?inf(inity)?$/iu.test(cell.replace(/^\W?1(?= ?\/ ?\D|[)\]])/, ''));

export function readTable(text: string, wanted: Wanted, chosen: ChosenColumns): Table {
  const unreadable = whyUnreadable(text);
  if (unreadable) throw new InputError(unreadable);
  const lines = linesOf(text, MAX_ROWS);
  const header = findHeader(lines, wanted);
  if (lines.length - header.line > MAX_ROWS)
    throw new InputError(`The file has more than ${MAX_ROWS.toLocaleString('en')} rows, which is the limit.`);
  const places = placesOf(header, wanted, chosen);
  checkPlaces(header, wanted, chosen, places);
  const present = [...places].map(([name, place]) => ({ name, place }));

  // Words right under the header are its units. Further down, they are a note, and count as skipped.
  const all = rowsUnder(header, lines);
  const hasNumbers = ({ cells }: Row): boolean => present.some(({ place }) => !isWord(cells[place]));
  const first = all.findIndex(hasNumbers);
  if (first < 0) throw new InputError('The file has a header but no rows of numbers.');
  const numeric = all.filter(hasNumbers);
  const long = numeric.find(({ cells }) => cells.findLastIndex(Boolean) >= header.headings.length);
  if (long)
    throw new InputError(
      `Line ${long.line} has more cells than the header has names. With decimal commas, put semicolons between the columns.`,
    );

  const cells = numeric.flatMap((row) => present.map(({ place }) => row.cells[place] ?? ''));
  const where = (index: number): string =>
    `Line ${numeric[Math.floor(index / present.length)].line}, column ${present[index % present.length].name}: ${quote(cells[index])}`;
  const values = readNumbers(cells, header.delimiter === ';' && header.headings.length > 1, where);
  const valueAt = (n: number, k: number): number => values[n * present.length + k];

  const measured = present.flatMap(({ name }, k) => (wanted.optional.includes(name) ? [k] : []));
  const kept = [...numeric.keys()].filter(
    (n) => measured.length === 0 || measured.some((k) => !Number.isNaN(valueAt(n, k))),
  );
  if (kept.length === 0) throw new InputError(`No row has a value for ${wanted.optional.join(' or ')}.`);
  const isKept = new Uint8Array(lines.length + 1);
  for (const n of kept) isKept[numeric[n].line] = 1;
  const isUnits = ({ cells }: Row, index: number): boolean =>
    index < first && present.some(({ place }) => !isBlank(cells[place]));
  return {
    lines: kept.map((n) => numeric[n].line),
    columns: new Map(
      present.map(({ name }, k) => [name, new Float64Array(kept.length).map((_, n) => valueAt(kept[n], k))]),
    ),
    skipped: all.filter((row, index) => !isKept[row.line] && !isUnits(row, index)).map(({ line }) => line),
  };
}
