/** Reads a problem's text into statements. Names are given their meaning afterwards. */
import type { Problem } from '../problem';
import { checkLimit, fail, type Position, suggest } from './errors';
import { CLOSERS, readExpression, type Syntax } from './syntax';
import { describe, type Token, Tokens } from './tokens';

export interface Equality {
  left: Syntax;
  right: Syntax;
}

export interface Definition {
  name: Token;
  value: Syntax;
}

/** `start` and `text` place the value in the line, so that it can be rewritten. */
export interface Let extends Definition {
  start: Position;
  text: string;
}

export type Condition =
  | { kind: 'at'; name: Token; value: Syntax; valueText: string; equalities: Equality[] }
  | { kind: 'on'; name: Token; equalities: Equality[] }
  | { kind: 'periodic'; name: Token };

/** Each list is in the order of the text. */
export interface Statements {
  title: string | null;
  domain: { name: Token; lower: Syntax; upper: Syntax }[];
  unknowns: Token[];
  lets: Let[];
  finds: Definition[];
  exacts: Definition[];
  outputs: Definition[];
  equations: Equality[];
  conditions: Condition[];
  shapes: (Definition & { keep: boolean })[];
  solver: Problem['solver'];
  end: Position;
}

export const EXAMPLES = {
  title: 'title Viscous Burgers',
  domain: 'domain t in [0, 1], x in [-1, 1]',
  unknown: 'unknown u, v',
  let: 'let nu = 0.01/pi',
  equation: 'equation u_t + u*u_x = nu*u_xx',
  at: 'at t = 0: u = sin(x)',
  on: 'on boundary: u = 0',
  periodic: 'periodic x',
  remove: 'remove hole = disc(0.25, 0.5, 0.125)',
  keep: 'keep rim = disc(0, 0, 1)',
  find: 'find M = 1',
  exact: 'exact u = sin(x)',
  reference: 'reference cole-hopf',
  output: 'output h = sqrt(u^2 + v^2)',
};
type Keyword = keyof typeof EXAMPLES;

const SOLVERS = ['cole-hopf', 'split-step'] as const;

/** A name, or a range of them such as x1..x10. */
function readNames(tokens: Tokens, example: string, what: 'coordinates' | 'unknowns'): Token[] {
  const first = tokens.name(example);
  if (!tokens.accept('..')) return [first];
  const [from, to] = [first, tokens.name('x1..x10')].map(({ text }) => /^(.*\D)(\d{1,9})$/.exec(text));
  if (!from || !to || from[1] !== to[1] || +from[2] > +to[2])
    fail(first, 'A range of names counts upwards on one stem, as in x1..x10.');
  const length = +to[2] - +from[2] + 1;
  checkLimit(first, what, length);
  return Array.from({ length }, (_, i) => ({ ...first, text: `${from[1]}${+from[2] + i}` }));
}

function readStatement(keyword: Exclude<Keyword, 'title'>, tokens: Tokens, into: Statements): unknown {
  const example = EXAMPLES[keyword];
  const names = (what: 'coordinates' | 'unknowns'): Token[] =>
    tokens.list(() => readNames(tokens, example, what)).flat();
  const after = (symbol: string): Syntax => (tokens.expect(symbol, example), readExpression(tokens));
  const definition = (): Definition => ({ name: tokens.name(example), value: after('=') });
  const equalities = (): Equality[] => tokens.list(() => ({ left: readExpression(tokens), right: after('=') }));
  const conditions = (): Equality[] => (tokens.expect(':', example), equalities());

  switch (keyword) {
    case 'domain':
      return tokens.list(() => {
        const coordinates = names('coordinates');
        tokens.expect('in', example);
        const opener = tokens.accept('(') ?? tokens.expect('[', example);
        const bounds = { lower: readExpression(tokens), upper: after(',') };
        if (!tokens.accept(']', ')')) tokens.refuse(`"${CLOSERS[opener.text]}"`, example);
        into.domain.push(...coordinates.map((name) => ({ name, ...bounds })));
      });
    case 'unknown':
      return into.unknowns.push(...names('unknowns'));
    case 'let':
      return tokens.list(() => {
        const name = tokens.name(example);
        tokens.expect('=', example);
        const start = tokens.current;
        into.lets.push({ name, value: readExpression(tokens), start, text: tokens.since(start) });
      });
    case 'find':
    case 'exact':
    case 'output':
      return into[`${keyword}s`].push(...tokens.list(definition));
    case 'equation':
      return into.equations.push(...equalities());
    case 'at': {
      const name = tokens.name(example);
      tokens.expect('=', example);
      const start = tokens.current;
      const value = readExpression(tokens);
      return into.conditions.push({
        kind: 'at',
        name,
        value,
        valueText: tokens.since(start),
        equalities: conditions(),
      });
    }
    case 'on':
      return into.conditions.push({ kind: 'on', name: tokens.name(example), equalities: conditions() });
    case 'periodic':
      return into.conditions.push(...names('coordinates').map((name) => ({ kind: 'periodic' as const, name })));
    case 'remove':
    case 'keep':
      return into.shapes.push({ ...definition(), keep: keyword === 'keep' });
    case 'reference': {
      const start = tokens.current;
      if (into.solver) fail(start, 'A problem has one reference.');
      let word = '';
      while (tokens.current.kind !== 'end') word += tokens.next().text.toLowerCase();
      into.solver = SOLVERS.find((solver) => solver === word) ?? null;
      return (
        into.solver ?? fail(start, `The references are ${SOLVERS.join(' and ')}; a closed form goes after "exact".`)
      );
    }
  }
}

/** What a line that starts with no keyword was probably meant to be. */
function hintFor(source: string, word: string): string {
  if (/^\s*\w+\([^()\d]*\d[^()]*\)\s*=/.test(source)) return ` Write a condition as: ${EXAMPLES.at}`;
  const keywords = Object.keys(EXAMPLES);
  // A short name such as dt is one slip from "at", and is no misspelling.
  const slip =
    word.length > 2
      ? suggest(
          word,
          keywords.filter(({ length }) => length > 2),
        )
      : '';
  if (slip) return slip;
  if (source.includes('=')) return ' Put "equation" before an equation, and "let" before a definition.';
  return ` The statements are: ${keywords.join(', ')}.`;
}

function readLine(source: string, line: number, into: Statements): void {
  const title = /^\s*title\b:?(.*)/is.exec(source)?.[1];
  if (title !== undefined) {
    const at = { line, column: 1 };
    if (into.title !== null) fail(at, 'A problem has one title.');
    into.title = title
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .normalize();
    return checkLimit(at, 'characters in the title', into.title.length);
  }
  const tokens = new Tokens(source, line);
  const first = tokens.next();
  if (first.kind === 'end') return;
  const keyword = first.text.toLowerCase() as Keyword;
  if (keyword === 'title' || !Object.hasOwn(EXAMPLES, keyword))
    fail(first, `A statement cannot start with ${describe(first)}.${hintFor(source, first.text)}`);
  if ((keyword === 'at' || keyword === 'on') && !source.includes(':'))
    fail(first, `A colon must follow the place of a condition. For example: ${EXAMPLES[keyword]}`);
  readStatement(keyword, tokens, into);
  if (tokens.current.kind !== 'end') tokens.refuse('the end of the line', EXAMPLES[keyword]);
}

export const linesOf = (text: string): string[] => text.replace(/^\ufeff/, '').split(/\r\n?|\n/);

export function readStatements(text: string): Statements {
  checkLimit({ line: 1, column: 1 }, 'characters', text.length);
  const lines = linesOf(text);
  // prettier-ignore
  const statements: Statements = {
    title: null, domain: [], unknowns: [], lets: [], finds: [], exacts: [], outputs: [], equations: [], conditions: [],
    shapes: [], solver: null, end: { line: lines.length, column: 1 },
  };
  lines.forEach((line, index) => readLine(line.split('#')[0], index + 1, statements));
  return statements;
}

/** The text with another value in the `let` of this name. */
export function withLet(text: string, name: string, value: number): string {
  const found = readStatements(text).lets.find((each) => each.name.text === name);
  const lines = linesOf(text);
  if (!found) return text;
  const { line, column } = found.start;
  const old = lines[line - 1];
  return lines
    .with(line - 1, `${old.slice(0, column - 1)}${value}${old.slice(column - 1 + found.text.length)}`)
    .join('\n');
}
