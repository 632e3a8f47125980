/** The names of a problem, and the expression graph that a syntax tree means among them. */
import { coordinate } from '../../expr/fields';
import { apply, div, type Expr, mul, neg, number, pow, sum } from '../../expr/graph';
import type { Operation } from '../../expr/operations';
import { substitute } from '../../expr/traverse';
import { normal, unknown } from '../problem';
import { Budget } from './budget';
import { fail, type Position, suggest } from './errors';
import type { Syntax } from './syntax';
import type { Token } from './tokens';

const UNARY = ['sin', 'cos', 'tan', 'exp', 'log', 'sqrt', 'abs', 'tanh', 'sinh', 'cosh', 'atan'] as const;
const FUNCTIONS = new Map<string, (x: Expr) => Expr>([
  ...UNARY.map((name) => [name, (x: Expr) => apply(name, x)] as const),
  ['ln', (x) => apply('log', x)],
  ['arctan', (x) => apply('atan', x)],
  ['sech', (x) => div(1, apply('cosh', x))],
]);
export const CALLABLE = [...FUNCTIONS.keys(), 'min', 'max', 'lap', 'dn'];
const OPERATORS: Record<string, Operation> = { '+': 'add', '-': 'sub', '*': 'mul', '/': 'div' };

const NAME_HINTS: [RegExp, string][] = [
  [/^e$/, 'Write e^x as exp(x).'],
  [/^[ij]$/, 'For a complex field, make its real and imaginary parts two unknowns.'],
  [/_$/, 'Write a derivative as u_xx.'],
  [/^Δ/, 'Write the Laplacian as lap(u).'],
];

export class Scope {
  readonly budget = new Budget();
  /** Each `constant` variable's current value. */
  readonly constants = new Map<Expr, Expr>();
  /** The line of each `let`, for a hint when one is used too early. */
  readonly upcoming = new Map<string, number>();
  readonly warnings = new Set<string>();
  private readonly names = new Map<string, Expr>([['pi', number(Math.PI)]]);
  private readonly coordinates: string[];
  private readonly unknowns: string[];

  constructor(coordinates: Token[], unknowns: Token[]) {
    this.unknowns = unknowns.map(({ text }) => text);
    this.coordinates = coordinates.map(({ text }) => text);
    coordinates.forEach((name, axis) => this.define(name, coordinate(axis)));
    unknowns.forEach((name, index) => this.define(name, unknown(index)));
  }

  warn({ line }: Position, text: string): void {
    this.warnings.add(`Line ${line}: ${text}`);
  }

  has(name: string): boolean {
    return this.names.has(name);
  }

  define(name: Token, meaning: Expr): void {
    const { text } = name;
    if (text === 'pi' || CALLABLE.includes(text)) fail(name, `${text} is a word of the language: choose another name.`);
    if (this.names.has(text)) fail(name, `${text} is defined twice.`);
    if (this.subscripted(text)) fail(name, `${text} already means a derivative: choose another name.`);
    this.names.set(text, meaning);
  }

  axisOf(name: Token): number {
    const axis = this.coordinates.indexOf(name.text);
    return axis >= 0
      ? axis
      : fail(name, `Expected a coordinate (${this.coordinates.join(', ')}) but found "${name.text}".`);
  }

  meaning(syntax: Syntax): Expr {
    return this.budget.admit(this.build(syntax), syntax.token);
  }

  /** The value of an expression of numbers and constants, at the constants' current values. */
  value(syntax: Syntax, what: string): number {
    const fixed = this.fix(this.meaning(syntax), syntax.token);
    return fixed.op === 'number' ? fixed.value : fail(syntax.token, `${what} can use only numbers and constants.`);
  }

  private fix(expr: Expr, at: Position): Expr {
    return this.budget.admit(substitute([expr], this.constants)[0], at);
  }

  private build(syntax: Syntax): Expr {
    switch (syntax.kind) {
      case 'number':
        return this.budget.admit(number(Number(syntax.token.text)), syntax.token);
      case 'name':
        return this.lookUp(syntax.token);
      case 'call':
        return this.call(syntax.token, syntax.args);
      case 'group':
        return this.build(syntax.inner);
      case 'negative':
        return neg(this.build(syntax.inner));
      case 'power': {
        // A constant whole exponent is taken at its value, so that a negative base stays defined on every engine.
        const [base, exponent] = [this.build(syntax.base), this.build(syntax.exponent)];
        const fixed = this.fix(exponent, syntax.exponent.token);
        return this.budget.admit(pow(base, Number.isInteger(fixed.value) ? fixed : exponent), syntax.token);
      }
      default:
        return syntax.rest.reduce(
          (left, { operator, operand }) => apply(OPERATORS[operator], left, this.build(operand)),
          this.build(syntax.first),
        );
    }
  }

  /** Reads u_xy as u and the axes of x and y. */
  private subscripted(name: string): { stem: Expr; axes: number[] } | null {
    const [, stemName = '', subscript = ''] = /^(.+)_([^_]+)$/.exec(name) ?? [];
    const stem = this.names.get(stemName);
    const axes = Array.from(subscript, (letter) => this.coordinates.indexOf(letter));
    return stem && !axes.includes(-1) ? { stem, axes } : null;
  }

  private lookUp(name: Token): Expr {
    const known = this.names.get(name.text);
    if (known) return known;
    const derivative = this.subscripted(name.text);
    if (!derivative) fail(name, `${name.text} is not defined. ${this.hintFor(name.text)}`);
    const [stem, subscript] = name.text.split('_');
    if (this.coordinates.includes(stem)) {
      const meant = this.unknowns.find((other) => other.toLowerCase() === stem.toLowerCase()) ?? this.unknowns[0];
      this.warn(name, `${name.text} is a derivative of the coordinate ${stem}. Did you mean ${meant}_${subscript}?`);
    }
    return this.budget.along(derivative.stem, derivative.axes, name);
  }

  /** The derivative that `name` would be with other capitals. */
  private nearDerivative(name: string): string | undefined {
    const among = (names: string[], typed: string): string | undefined =>
      names.includes(typed) ? typed : names.find((other) => other.toLowerCase() === typed.toLowerCase());
    const stem = this.unknowns.find((other) => name.toLowerCase().startsWith(`${other.toLowerCase()}_`));
    const axes = [...name.slice((stem?.length ?? 0) + 1)].map((letter) => among(this.coordinates, letter));
    return stem && axes.length > 0 && !axes.includes(undefined) ? `${stem}_${axes.join('')}` : undefined;
  }

  private hintFor(name: string): string {
    const [stem, subscript] = name.split('_');
    const line = this.upcoming.get(name);
    if (line) return `Its "let" on line ${line} must come before any other that uses it.`;
    if (CALLABLE.includes(name)) return `It is a function: write ${name}(…), and ${name}(…)^2 for its square.`;
    const near = this.nearDerivative(name);
    if (near) return `Letter case counts. Did you mean ${near}?`;
    const [[u], x] = [this.unknowns, this.coordinates.at(-1)];
    if (subscript && !this.names.has(stem) && [...subscript].every((letter) => this.coordinates.includes(letter)))
      return `For a derivative, ${stem} must be an unknown, as in ${u}_${subscript}. For a constant, write: let ${name} = 1`;
    if (subscript && this.names.has(stem)) {
      const long = this.coordinates.find((other) => other.length > 1 && subscript.includes(other));
      if (long) return `Subscripts are for coordinates of one letter: write d(${stem}, ${long}).`;
      return `A subscript lists coordinates, which are ${this.coordinates.join(', ')}. For a constant, write: let ${name} = 1`;
    }
    if (name.length > 1 && [...name].every((letter) => this.names.has(letter)))
      return `Write a product as ${[...name].join('*')}, and a derivative with a subscript, as in ${u}_${x}.`;
    if (name.startsWith('d') && this.names.has(name.replace(/^d\d?/, '')))
      return `Write a derivative as ${u}_${x} or d(${u}, ${x}).`;
    const hint = NAME_HINTS.find(([pattern]) => pattern.test(name))?.[1] ?? suggest(name, this.names.keys()).trim();
    return hint || `Give it a value with: let ${name} = 1`;
  }

  private call(name: Token, args: Syntax[]): Expr {
    const { text } = name;
    if (text === 'd' && (args.length > 1 || !this.names.has(text))) return this.derivative(name, args);
    if (this.names.has(text) || this.subscripted(text))
      fail(
        name,
        `${text} takes no arguments. Write a product as ${text}*(…), and a condition as: at ${this.coordinates[0]} = 0: ${this.unknowns[0]} = …`,
      );
    if (!CALLABLE.includes(text))
      fail(
        name,
        `${text} is not a function.${suggest(text, CALLABLE) || ` The functions are: ${CALLABLE.join(', ')}, d.`}`,
      );

    const values = args.map((arg) => this.build(arg));
    if (text === 'min' || text === 'max')
      return values.length > 1
        ? values.reduce((a, b) => apply(text, a, b))
        : fail(name, `${text} takes two or more arguments.`);
    if (values.length > 1) fail(args[1].token, `${text} takes one argument. Decimals are written with a point.`);
    const [y] = values;
    const plain = FUNCTIONS.get(text);
    if (plain) return plain(y);

    const space = this.coordinates.flatMap((other, axis) => (other === 't' ? [] : [axis]));
    if (space.length === 0) fail(name, `${text} needs a coordinate other than t.`);
    const along = (...axes: number[]): Expr => this.budget.along(y, axes, name);
    return sum(space.map((axis) => (text === 'lap' ? along(axis, axis) : mul(normal(axis), along(axis)))));
  }

  private derivative(name: Token, [operand, ...coordinates]: Syntax[]): Expr {
    const wrong = coordinates.length === 0 ? operand : coordinates.find(({ kind }) => kind !== 'name');
    if (wrong) fail(wrong.token, 'd takes an expression and then a coordinate for each order, as in d(u^2, x, x).');
    return this.budget.along(
      this.build(operand),
      coordinates.map(({ token }) => this.axisOf(token)),
      name,
    );
  }
}
