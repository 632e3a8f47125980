/** The syntax tree of an expression. Sums and products are flat, so only nesting makes a tree deep. */
import { checkLimit, fail } from './errors';
import { CALLABLE } from './scope';
import { describe, type Token, type Tokens } from './tokens';

/** `token` is the number, the name, or where the expression starts. */
export type Syntax = { token: Token } & (
  | { kind: 'number' | 'name' }
  | { kind: 'call'; args: Syntax[] }
  | { kind: 'group' | 'negative'; inner: Syntax }
  | { kind: 'power'; base: Syntax; exponent: Syntax }
  | { kind: 'sum' | 'product'; first: Syntax; rest: { operator: string; operand: Syntax }[] }
);

export const CLOSERS: Record<string, string> = { '(': ')', '[': ']' };

export function readExpression(tokens: Tokens): Syntax {
  let depth = 0;

  function chain(kind: 'sum' | 'product', operators: string[], operand: () => Syntax): Syntax {
    const token = tokens.current;
    const first = operand();
    const rest = [];
    while (tokens.accept(...operators)) rest.push({ operator: tokens.previous.text, operand: operand() });
    return rest.length > 0 ? { kind, token, first, rest } : first;
  }

  const sum = (): Syntax => chain('sum', ['+', '-'], () => chain('product', ['*', '/'], signed));

  /** `whole` is where the power starts whose exponent this is. */
  function signed(whole?: Token): Syntax {
    checkLimit(tokens.current, 'levels of nesting', ++depth);
    const sign = tokens.accept('-', '+');
    const inner = sign ? signed(whole) : power(whole ?? tokens.current);
    depth--;
    return sign?.text === '-' ? { kind: 'negative', token: sign, inner } : inner;
  }

  function power(start: Token): Syntax {
    const base = atom();
    refuseJuxtaposition(start);
    return tokens.accept('^') ? { kind: 'power', token: base.token, base, exponent: signed(start) } : base;
  }

  /** 1/2x means different things to different people, so a product is never implied. */
  function refuseJuxtaposition(start: Token): void {
    const { previous, current } = tokens;
    if (current.kind !== 'name' && current.kind !== 'number' && current.text !== '(') return;
    if (previous.kind === 'number' && current.kind === 'number') fail(current, 'Two numbers follow each other.');
    if (/^(and|at|on|for|in|if|when|where)$/.test(current.text))
      fail(current, `"${current.text}" cannot follow an expression. Conditions read: at t = 0: u = 0, u_t = 0`);
    const [left, right] = [
      tokens.since(start),
      current.text === '(' ? '(…)' : current.text + (CALLABLE.includes(current.text) ? '(…)' : ''),
    ];
    if (CALLABLE.includes(start.text) && !left.endsWith(')'))
      fail(current, `A function takes brackets: write ${start.text}(…)${left.slice(start.text.length)}.`);
    fail(current, `An operator is missing. For a product write ${left.length > 20 ? '…' : left}*${right}.`);
  }

  function close(opener: Token): void {
    if (tokens.accept(CLOSERS[opener.text])) return;
    fail(
      tokens.current,
      `The "${opener.text}" in column ${opener.column} is not closed before ${describe(tokens.current)}.`,
    );
  }

  function atom(): Syntax {
    const token = tokens.next();
    if (token.kind === 'number') return { kind: 'number', token };
    if (token.kind === 'name') {
      const opener = tokens.accept('(');
      if (!opener) return { kind: 'name', token };
      const args = tokens.list(sum);
      close(opener);
      return { kind: 'call', token, args };
    }
    if (!(token.text in CLOSERS)) fail(token, `Expected a number, a name or "(" but found ${describe(token)}.`);
    const inner = sum();
    close(token);
    return { kind: 'group', token, inner };
  }

  return sum();
}
