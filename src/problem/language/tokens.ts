/** One line of a problem as tokens. The spellings that word processors and other languages use become the plain ones. */
import { checkLimit, fail, type Position } from './errors';

export interface Token extends Position {
  kind: 'number' | 'name' | 'symbol' | 'end';
  text: string;
}

/** π is left out, so that it ends a name. */
const LETTER = 'A-Za-zΑ-ΡΣ-Ωα-ορ-ωµϕϵ';
const TOKEN = new RegExp(
  [
    String.raw`(?<number>(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:[eE][-+−]?\d+)?)`,
    String.raw`(?<name>[${LETTER}][${LETTER}\d_]*|[π∈])`,
    String.raw`(?<power>⁻?[⁰¹²³⁴-⁹]+)`,
    String.raw`(?<symbol>\*\*|\.{2,3}|[-+*/^()[\],:=−–—·⋅×∗÷…])`,
    String.raw`(?<stray>[^\s\u200b])`,
  ].join('|'),
  'gu',
);

// prettier-ignore
const SPELLINGS = new Map(Object.entries({
  '−': '-', '–': '-', '—': '-', '·': '*', '⋅': '*', '×': '*', '∗': '*', '÷': '/', '**': '^', '...': '..', π: 'pi', '∈': 'in',
}));

const STRAY_HINTS: [strays: string, hint: string][] = [
  ["'′’∂", 'Write a derivative as u_x, u_xx or d(u, x).'],
  ['∇∆', 'Write the Laplacian as lap(u).'],
  ['{}\\$', 'Write plain text rather than LaTeX: u_xx, nu, x^(1/2).'],
  ['|', 'Write an absolute value as abs(x).'],
  ['√', 'Write a root as sqrt(x).'],
  [';', 'Each statement takes a line of its own, and commas separate conditions.'],
  ['<>≤≥', 'Write a range as x in [0, 1], and a piecewise function with min, max or abs.'],
  ['%', 'A comment starts with #.'],
  ['.', 'Write functions without a prefix and operators without a dot: sin(x), x^2.'],
  ['\0\ufffd', 'Save the file as UTF-8 text.'],
];

function tokensOf(match: RegExpExecArray, line: number): Token[] {
  const at = { line, column: match.index + 1 };
  const { number, name, power, stray } = match.groups ?? {};
  if (stray) {
    const hint = STRAY_HINTS.find(([strays]) => strays.includes(stray))?.[1] ?? '';
    fail(at, `The character ${JSON.stringify(stray)} has no meaning here. ${hint}`.trim());
  }
  const plain = match[0].normalize('NFKC');
  if (name) checkLimit(at, 'characters in a name', name.length);
  if (number || power) {
    const value: Token = { ...at, kind: 'number', text: plain.replace('−', '-') };
    return power ? [{ ...at, kind: 'symbol', text: '^' }, value] : [value];
  }
  return [{ ...at, kind: name ? 'name' : 'symbol', text: SPELLINGS.get(plain) ?? plain }];
}

export const describe = (token: Token): string => (token.kind === 'end' ? 'the end of the line' : `"${token.text}"`);

/** A cursor over the tokens of a line. */
export class Tokens {
  private readonly tokens: Token[];
  private index = 0;

  constructor(
    private readonly source: string,
    line: number,
  ) {
    this.tokens = [...source.matchAll(TOKEN)].flatMap((match) => tokensOf(match, line));
    this.tokens.push({ kind: 'end', text: '', line, column: source.trimEnd().length + 1 });
  }

  get current(): Token {
    return this.tokens[this.index];
  }

  get previous(): Token {
    return this.tokens[this.index - 1];
  }

  next(): Token {
    return this.current.kind === 'end' ? this.current : this.tokens[this.index++];
  }

  /** Takes the current token if it is one of `texts`. */
  accept(...texts: string[]): Token | null {
    return texts.includes(this.current.text) ? this.next() : null;
  }

  expect(text: string, example: string): Token {
    return this.accept(text) ?? this.refuse(`"${text}"`, example);
  }

  name(example: string): Token {
    return this.current.kind === 'name' ? this.next() : this.refuse('a name', example);
  }

  refuse(expected: string, example: string): never {
    fail(this.current, `Expected ${expected} but found ${describe(this.current)}. For example: ${example}`);
  }

  /** One or more items with commas between them. */
  list<T>(item: () => T): T[] {
    const items = [item()];
    while (this.accept(',')) items.push(item());
    return items;
  }

  /** The text from `start` up to the current token. */
  since(start: Token): string {
    return this.source.slice(start.column - 1, this.current.column - 1).trim();
  }
}
