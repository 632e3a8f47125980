/** CSV files on the command line, where a flag says which column is which. */
import { quote } from '../experiment/validate';
import { type Reading, skippedText } from '../formats/csv';
import { type ChosenColumns, ColumnError } from '../formats/csvHeader';
import { InputError, type Problem } from '../problem/problem';
import { readFile } from './files';
import { warn } from './terminal';

/** From `t=1,T=Temperature`. A heading may hold commas. */
function chosenFrom(flag: string, text: string, { coordinates, unknowns }: Problem): ChosenColumns {
  const names = [...coordinates.map(({ name }) => name), ...unknowns];
  const pairs = text.split(/,(?=[^,]*=)/).map((pair) => {
    const [, name, column] = /^\s*([^=]*?)\s*=(.*)$/s.exec(pair) ?? [];
    if (names.includes(name)) return [name, column.trim()] as const;
    throw new InputError(`${flag} takes NAME=COLUMN, where NAME is one of ${names.join(', ')}; not ${quote(pair)}.`);
  });
  return Object.fromEntries(pairs);
}

/** `columns` is what the user gave to `flag`. */
export function readCsv<T>(
  path: string,
  problem: Problem,
  parse: (text: string, problem: Problem, chosen: ChosenColumns) => Reading<T>,
  flag: string,
  columns?: string,
): T {
  const chosen = columns === undefined ? {} : chosenFrom(flag, columns, problem);
  const { read, skipped } = readFile(path, (text) => {
    try {
      return parse(text, problem, chosen);
    } catch (error) {
      if (!(error instanceof ColumnError)) throw error;
      const example = Object.entries(error.example).map((pair) => pair.join('='));
      throw new InputError(`${error.message} For example: ${flag} ${example.join(',')}`);
    }
  });
  if (skipped.length > 0) warn(`${path}: ${skippedText(skipped)}`);
  return read;
}
