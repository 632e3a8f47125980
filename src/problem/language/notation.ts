/** Notations from paper that the language lacks. They span several tokens, so they are looked for once a line has failed. */
import { ParseError } from './errors';
import { linesOf } from './statements';

const ORDER = String.raw`(?:\^|\*\*)?([2-4])?`;
const NAME = String.raw`\p{L}[\p{L}\d]*?`;
/** dT/dt, d^2T/dx^2, ∂²u/∂x∂y, d(u)/dx and d/dx. */
const LEIBNIZ = new RegExp(
  String.raw`(?<![\p{L}\d_])[d∂]${ORDER} ?\(?(${NAME})?\)? ?/ ?((?:[d∂]${NAME}${ORDER} ?)+)(?![\p{L}\d_])`,
  'gu',
);
const FACTOR = new RegExp(String.raw`[d∂](${NAME})${ORDER} ?(?=[d∂]|$)`, 'gu');

const covers = (match: RegExpExecArray, column: number): boolean =>
  column > match.index && column <= match.index + match[0].length;

/** `words` are those of the whole text, which tell dT/dt from depth/dx. */
function derivativeHint(line: string, column: number, words: Set<string>): string | undefined {
  const match = [...line.normalize('NFKC').matchAll(LEIBNIZ)].find((each) => covers(each, column));
  if (!match) return undefined;
  const [, order, operand = '…', below] = match;
  const axes = [...below.matchAll(FACTOR)].flatMap(([, name, times = '']) =>
    words.has(name + times) && !order ? [name + times] : Array<string>(Number(times || 1)).fill(name),
  );
  if (![...axes, operand].every((name) => name === '…' || words.has(name))) return undefined;
  const hasSubscript = operand !== '…' && axes.every(({ length }) => length === 1);
  return `Write this derivative as ${hasSubscript ? `${operand}_${axes.join('')} or ` : ''}d(${operand}, ${axes.join(', ')}).`;
}

/** A comma between digits, at the error or outside all brackets, where it cannot part two arguments. */
function hasDecimalComma(line: string, column: number): boolean {
  const count = (text: string, brackets: RegExp): number => text.match(brackets)?.length ?? 0;
  return [...line.matchAll(/\d,\d+,?/g)].some((match) => {
    const before = line.slice(0, match.index);
    return covers(match, column) || (column > match.index && count(before, /[([]/g) === count(before, /[)\]]/g));
  });
}

/** The same error, or one at the same place that names the notation behind it. */
export function explained(error: ParseError, text: string): ParseError {
  const [line] = linesOf(text)[error.line - 1].split('#');
  const derivative = derivativeHint(line, error.column, new Set(text.normalize('NFKC').match(/[\p{L}\d]+/gu)));
  if (derivative) return new ParseError(error, derivative);
  if (hasDecimalComma(line, error.column) && !error.reason.includes('Decimals'))
    return new ParseError(error, `Decimals are written with a point, and thousands without a mark. ${error.reason}`);
  return error;
}
