/** Finds the header of a CSV file, and which of its columns holds what. */
import { greatest, range, sum } from 'd3-array';
import { quote } from '../experiment/validate';
import { InputError } from '../problem/problem';
import { cellsOf, isBlank, isNumber } from './csvCells';

/** How far down the file the header may be. */
export const MAX_PREAMBLE = 100;
const DELIMITERS = [';', ',', '\t', '|', ' '];

export interface Wanted {
  /** Each needs a column. */
  required: string[];
  /** If there are any, one of them needs a column. */
  optional: string[];
  /** The problem's other names. `x/L` is a ratio where L is one of them, and otherwise x in a unit. */
  others: string[];
}

/** For a name, its column's heading or number from 1; or the empty text, for none. */
export type ChosenColumns = Record<string, string>;

export interface Header {
  /** 0 if the file has none. */
  line: number;
  delimiter: string;
  headings: string[];
}

/** The column of each name that has one. */
export type Places = Map<string, number>;

/** The user can settle this by choosing columns; `example` is one such choice. */
export class ColumnError extends InputError {
  constructor(
    message: string,
    readonly example: ChosenColumns,
  ) {
    super(message);
  }
}

const namesOf = ({ required, optional }: Wanted): string[] => [...required, ...optional];
const fold = (text: string): string => text.toLowerCase();

function headingsOf(line: string, delimiter: string): string[] {
  const text = line.normalize('NFKC').replace(/^ *[#%]+ *|\u200b/g, '');
  const joined = delimiter === ' ' ? text.replace(/\s+(?=[([/])|(?<=\/)\s+/g, '') : text;
  return cellsOf(joined, delimiter).map((cell) => cell.replace(/^"(.*)"$/, '$1'));
}

/** The columns that `name` may mean. Letter case counts only where it tells two names apart, as with t and T. */
function candidatesFor(name: string, headings: string[], wanted: Wanted): number[] {
  const names = namesOf(wanted);
  const among = (stems: string[]): number[] => {
    const isCased = stems.includes(name) || names.some((other) => other !== name && fold(other) === fold(name));
    return range(stems.length).filter((k) => (isCased ? stems[k] === name : fold(stems[k]) === fold(name)));
  };
  const beforeSlash = (heading: string): string => {
    const [, stem = '', unit = ''] = /^([^/]*?) *\/ *(.+)$/.exec(heading) ?? [];
    const isRatio = [...names, ...wanted.others].includes(unit) || fold(unit).startsWith(fold(stem));
    return isRatio ? '' : stem;
  };
  const plain = among(headings.map((heading) => heading.replace(/[([][^()[\]]*[)\]]$/, '').trim()));
  return plain.length > 0 ? plain : among(headings.map(beforeSlash));
}

/** The names that still need a column. */
const lacking = ({ required, optional }: Wanted, has: (name: string) => boolean): string[] => [
  ...required.filter((name) => !has(name)),
  ...(optional.some(has) ? [] : optional),
];

/** The one that makes the most numbers, and then the fewest other cells. */
function likeliestDelimiter(lines: string[]): string {
  const score = (cell: string): number => (isNumber(cell) ? 1 : -1e-6);
  return greatest(DELIMITERS, (delimiter) => sum(lines, (line) => sum(cellsOf(line, delimiter), score))) ?? ',';
}

/** The first line that names the most columns, even as a comment. Spaces separate them only if nothing else does. */
function namedHeader(lines: string[], wanted: Wanted, likeliest: string): Header | undefined {
  const candidates = lines.slice(0, MAX_PREAMBLE).flatMap((text, index) =>
    DELIMITERS.filter((delimiter) => delimiter !== ' ' || likeliest === ' ').flatMap((delimiter) => {
      const headings = headingsOf(text, delimiter);
      const found = namesOf(wanted).filter((name) => candidatesFor(name, headings, wanted).length > 0);
      const rank = found.length + (delimiter === ' ' ? 0 : namesOf(wanted).length);
      return lacking(wanted, (name) => found.includes(name)).length > 0
        ? []
        : [{ line: index + 1, delimiter, headings, rank }];
    }),
  );
  return greatest(candidates, ({ rank }) => rank);
}

/** The last line of words above the numbers, or the line above that if it is one of units. */
function unnamedHeader(lines: string[], delimiter: string): Header {
  const rows = lines
    .map((text, index) => ({ line: index + 1, delimiter, headings: headingsOf(text, delimiter) }))
    .filter(({ headings }) => headings.some(Boolean));
  const numeric = rows.filter(({ headings }) => headings.some(isNumber));
  const width = Math.max(0, ...numeric.map(({ headings }) => headings.findLastIndex(Boolean) + 1));
  const isWords = ({ line, headings }: Header): boolean =>
    line < (numeric.at(-1)?.line ?? Infinity) &&
    !headings.some(isNumber) &&
    headings.filter((cell) => !isBlank(cell)).length >= Math.min(2, width);
  const last = rows.findLastIndex(isWords);
  if (last < 0) return { line: 0, delimiter, headings: Array<string>(width).fill('') };
  const [above, words] = [rows[last - 1], rows[last]];
  const isUnits = words.headings.every((cell) => /^([([].*|.{0,3}|\S*[°/]\S*|deg.*|\w+s)$/.test(cell));
  return isUnits && above && isWords(above) && above.headings.length === words.headings.length ? above : words;
}

export function findHeader(lines: string[], wanted: Wanted): Header {
  const top = lines.slice(0, MAX_PREAMBLE + 1);
  const delimiter = likeliestDelimiter(top);
  const header = namedHeader(top, wanted, delimiter) ?? unnamedHeader(top, delimiter);
  const { line, headings } = header;
  return line > 0 ? { ...header, headings: headings.slice(0, headings.findLastIndex(Boolean) + 1) } : header;
}

/** What was chosen, and then what the headings leave no doubt of. */
export function placesOf({ headings }: Header, wanted: Wanted, chosen: ChosenColumns): Places {
  const places: Places = new Map();
  const free = namesOf(wanted).filter((name) => !Object.hasOwn(chosen, name));
  for (const name of namesOf(wanted)) {
    const column = free.includes(name) ? '' : chosen[name].normalize('NFKC');
    if (column === '') continue;
    const [place, second] = /^\d+$/.test(column)
      ? [Number(column) - 1]
      : headings.includes(column)
        ? range(headings.length).filter((k) => headings[k] === column)
        : candidatesFor(column, headings, wanted);
    if (place in headings && second === undefined) places.set(name, place);
  }
  const taken = [...places.values()];
  for (const name of free) {
    const candidates = candidatesFor(name, headings, wanted).filter((place) => !taken.includes(place));
    if (candidates.length === 1) places.set(name, candidates[0]);
  }
  return places;
}

function objection({ line, headings }: Header, wanted: Wanted, chosen: ChosenColumns, places: Places): string | null {
  const at = line > 0 ? `Line ${line}: ` : '';
  for (const name of namesOf(wanted)) {
    const twin = [...places.keys()].find((other) => other !== name && places.get(other) === places.get(name));
    if (twin) return `${name} and ${twin} cannot both be column ${(places.get(name) ?? 0) + 1}.`;
    if (places.has(name)) continue;
    const count = candidatesFor(name, headings, wanted).length;
    if (!Object.hasOwn(chosen, name) && count > 1) return `${at}${count} columns are called ${name}.`;
    if (Object.hasOwn(chosen, name) && chosen[name]) return `${quote(chosen[name])} does not name one column.`;
  }
  const missing = lacking(wanted, (name) => places.has(name)).join(' or ');
  if (!missing) return null;
  return line > 0 ? `${at}the header has no column ${missing}.` : `The file has no header to name ${missing}.`;
}

/** Throws unless every name that needs a column has one of its own. */
export function checkPlaces(header: Header, wanted: Wanted, chosen: ChosenColumns, places: Places): void {
  const reason = objection(header, wanted, chosen, places);
  if (!reason) return;
  const { line, headings } = header;
  const listed = headings.slice(0, 20).map((heading, k) => `${k + 1} ${quote(heading)}`);
  const has =
    line > 0
      ? `Its columns are ${listed.join(', ')}${listed.length < headings.length ? ' and more' : ''}.`
      : `It has ${headings.length} column${headings.length === 1 ? '' : 's'} of numbers.`;
  const needed = wanted.required.length + Math.min(1, wanted.optional.length);
  if (headings.length < needed) throw new InputError(`${reason} ${has} It needs ${needed}.`);
  const spare = range(headings.length).filter((place) => ![...places.values()].includes(place));
  const example = namesOf(wanted).flatMap((name) => {
    const place = places.get(name) ?? spare.shift();
    return place === undefined ? [] : [[name, String(place + 1)] as const];
  });
  throw new ColumnError(`${reason} ${has} Choose which column is which.`, Object.fromEntries(example));
}
