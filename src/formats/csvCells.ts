/** The cells of a CSV file, and the numbers in them. */
import Papa from 'papaparse';
import { InputError } from '../problem/problem';

const NO_VALUE = /^(|-+|nan|na|#?n\/a|null|none)$/i;

export const isBlank = (cell = ''): boolean => NO_VALUE.test(cell);

export function split(lines: string[], delimiter: string): Papa.ParseResult<string[]> {
  const text = (delimiter === ' ' ? lines.map((line) => line.trim().replace(/\s+/g, ' ')) : lines).join('\n');
  const transform = (cell: string): string => cell.trim().replace(/[−–—]/g, '-');
  return Papa.parse<string[]>(text, { delimiter, newline: '\n', transform });
}

export const cellsOf = (line: string, delimiter: string): string[] => split([line], delimiter).data[0] ?? [];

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

export const isNumber = (cell: string): boolean => Number.isFinite(withPoint(cell) ?? withComma(cell));

/** The file's decimal mark is the one with which every cell is a number. `where` names the cell at an index. */
export function readNumbers(cells: string[], commaIsUsual: boolean, where: (index: number) => string): Float64Array {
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
