/** Named columns of numbers from a CSV file as people save them. A row is read, or refused by its line number. */
import Papa from 'papaparse';
import { InputError } from '../problem/problem';
import { quote } from '../experiment/validate';

export const MAX_ROWS = 1_000_000;
/** How far down the file the header may be. */
const MAX_PREAMBLE = 100;

export interface Table {
  /** Each row's line in the file. */
  lines: number[];
  /** The columns that were asked for and are present, with NaN for a cell without a value. */
  columns: Map<string, Float64Array>;
}

const DELIMITERS = [';', ',', '\t', '|', ' '];
const NO_VALUE = /^(|nan|na|#?n\/a|null|none)$/i;

function split(lines: string[], delimiter: string): Papa.ParseResult<string[]> {
  const text = (delimiter === ' ' ? lines.map((line) => line.trim().replace(/\s+/g, ' ')) : lines).join('\n');
  return Papa.parse<string[]>(text, { delimiter, newline: '\n' });
}

/** A heading may end with a unit. */
const headingOf = (cell: string): string =>
  cell
    .normalize('NFKC')
    .replace(/\u200b|[([][^()[\]]*[)\]]\s*$/g, '')
    .trim()
    .replace(/^"(.*)"$/, '$1');

/** The columns that `name` may mean. Letter case counts only where it tells two names apart, as with t and T. */
function placesOf(name: string, headings: string[], names: string[]): number[] {
  const fold = (text: string): string => text.toLowerCase();
  const isCased = headings.includes(name) || names.some((other) => other !== name && fold(other) === fold(name));
  return [...headings.keys()].filter((place) =>
    isCased ? headings[place] === name : fold(headings[place]) === fold(name),
  );
}

interface Header {
  line: number;
  delimiter: string;
  headings: string[];
}

/** The first line that names the most columns, even as a comment. Spaces separate them only if nothing else does. */
function findHeader(lines: string[], required: string[], names: string[]): Header {
  const candidates = lines.slice(0, MAX_PREAMBLE).flatMap((text, index) =>
    DELIMITERS.map((delimiter) => {
      const headings = (split([text.replace(/^ *[#%]+ */, '')], delimiter).data[0] ?? []).map(headingOf);
      const found = names.filter((name) => placesOf(name, headings, names).length > 0);
      const missing = required.filter((name) => !found.includes(name));
      const rank = delimiter === ' ' ? 0 : missing.length > 0 ? 1 : 2;
      return { line: index + 1, delimiter, headings, found, missing, rank };
    }),
  );
  const [best] = candidates.sort(
    (a, b) => a.missing.length - b.missing.length || b.rank - a.rank || b.found.length - a.found.length,
  );
  if (best.found.length === 0)
    throw new InputError(`The file has no header. Put a line such as ${names.join(',')} above the numbers.`);
  if (best.missing.length > 0)
    throw new InputError(
      `Line ${best.line}: the header has no column ${best.missing.join(' or ')}. It needs ${required.join(', ')}.`,
    );
  return best;
}

/** Reads a number with one decimal mark; the other mark, a space or an apostrophe may group thousands. Null if it is none. */
function numberReader(decimal: string, group: string): (cell: string) => number | null {
  const groups = `[${group}\\s'’]`;
  const pattern = new RegExp(
    `^[-+]?((\\d+|[1-9]\\d{0,2}(${groups}\\d{3})+)([${decimal}]\\d*)?|[${decimal}]\\d+)([ed][-+]?\\d+)?$`,
    'i',
  );
  const grouping = new RegExp(groups, 'g');
  return (cell) => {
    if (!pattern.test(cell)) return NO_VALUE.test(cell) ? NaN : null;
    const value = Number(cell.replace(grouping, '').replace(decimal, '.').replace(/d/i, 'e'));
    return Number.isFinite(Math.fround(value)) ? value : null;
  };
}

const [withPoint, withComma] = [numberReader('.', ','), numberReader(',', '.')];

/** The file's decimal mark is the one with which every cell is a number. `where` names the cell at an index. */
function readNumbers(cells: string[], commaIsUsual: boolean, where: (index: number) => string): Float64Array {
  const readers = commaIsUsual || cells.some((cell) => cell.includes(',')) ? [withPoint, withComma] : [withPoint];
  const readings = readers.map((read) => cells.map(read));
  const [first, second = first] = readings.filter((values) => !values.includes(null));
  if (!first) {
    const broken = cells.findIndex((_, index) => readings.every((values) => values[index] === null));
    if (broken >= 0) throw new InputError(`${where(broken)} is not a number, or is too large.`);
    const [comma, point] = readings.map((values) => where(values.indexOf(null)));
    throw new InputError(`The file mixes decimal commas and points. ${comma} has a comma. ${point} has a point.`);
  }
  const unclear = first.findIndex((value, index) => !Object.is(value, second[index]));
  if (unclear >= 0)
    throw new InputError(
      `${where(unclear)} could be ${first[unclear]} or ${second[unclear]}. Write it with more or fewer decimals, and no mark for thousands.`,
    );
  return Float64Array.from(first as number[]);
}

function rowsUnder({ line, delimiter, headings }: Header, lines: string[]): { line: number; cells: string[] }[] {
  const isData = (text: string): boolean => {
    const cells = split([text], delimiter).data[0]?.filter((cell) => cell.trim()) ?? [];
    return (
      cells.length >= headings.filter(Boolean).length &&
      cells.every((cell) => (withPoint(cell) ?? withComma(cell)) !== null)
    );
  };
  const early = lines.slice(0, line - 1).findIndex(isData);
  if (early >= 0) throw new InputError(`Line ${early + 1} has numbers above the header, which is on line ${line}.`);

  const { data, errors } = split(lines.slice(line), delimiter);
  let next = line + 1;
  const rows = data.map((cells) => {
    const row = { line: next, cells: cells.map((cell) => cell.trim().replace(/[−–]/g, '-')) };
    next += cells.reduce((count, cell) => count + (cell.includes('\n') ? cell.split('\n').length - 1 : 0), 1);
    return row;
  });
  if (errors.length > 0)
    throw new InputError(`Line ${rows[errors[0].row ?? 0].line}: a quotation mark is not closed properly.`);

  const width = headings.findLastIndex(Boolean) + 1;
  const long = rows.find(({ cells }) => cells.findLastIndex(Boolean) >= width);
  if (long)
    throw new InputError(
      `Line ${long.line} has more cells than the header has names. With decimal commas, put semicolons between the columns.`,
    );
  return rows.filter(({ cells }) => cells.some(Boolean));
}

export function readTable(text: string, required: string[], optional: string[]): Table {
  if (text.trim() === '') throw new InputError('The file is empty.');
  if (text.includes('\0')) throw new InputError('The file is not UTF-8 text. Save it as "CSV UTF-8".');
  const tooLong = `The file has more than ${MAX_ROWS.toLocaleString('en')} rows, which is the limit.`;
  const lines = text
    .trimEnd()
    .replace(/^\ufeff/, '')
    .split(/\r\n?|\n/, MAX_ROWS + MAX_PREAMBLE + 1);
  const header = findHeader(lines, required, [...required, ...optional]);
  if (lines.length - header.line > MAX_ROWS) throw new InputError(tooLong);

  const present = [...required, ...optional].flatMap((name, _, names) => {
    const places = placesOf(name, header.headings, names);
    if (places.length > 1) throw new InputError(`Line ${header.line}: ${places.length} columns are called ${name}.`);
    return places.map((place) => ({ name, place }));
  });
  const rows = rowsUnder(header, lines);
  if (rows.length === 0) throw new InputError('The file has a header but no rows.');

  const cells = rows.flatMap((row) => present.map(({ place }) => row.cells[place] ?? ''));
  const where = (index: number): string =>
    `Line ${rows[Math.floor(index / present.length)].line}, column ${present[index % present.length].name}: ${quote(cells[index])}`;
  const values = readNumbers(cells, header.delimiter === ';' && header.headings.length > 1, where);
  const column = (k: number): Float64Array =>
    new Float64Array(rows.length).map((_, n) => values[n * present.length + k]);
  return { lines: rows.map((row) => row.line), columns: new Map(present.map(({ name }, k) => [name, column(k)])) };
}
