/**
 * Expression graphs. Nodes are interned, so equal expressions are the same object and share their work,
 * and the builders below fold constants and identities as they go.
 */
import { OPERATIONS, type Operation } from './operations';

export interface Expr {
  readonly op: Operation | 'number' | 'variable';
  readonly args: readonly Expr[];
  /** Of a number. */
  readonly value: number;
  /** Of a variable. */
  readonly name: string;
  readonly id: number;
  /** Depends on structure alone, unlike `id`, so that ordering by it never depends on what was built before. */
  readonly hash: number;
}

export type Operand = Expr | number;

const interned = new Map<string, WeakRef<Expr>>();
const collected = new FinalizationRegistry<string>((key) => {
  if (!interned.get(key)?.deref()) interned.delete(key);
});
let nextId = 0;

function intern(op: Expr['op'], args: Expr[], value = NaN, name = ''): Expr {
  const label = `${op} ${value} ${name}`;
  const key = `${label} ${args.map((arg) => arg.id).join()}`;
  const known = interned.get(key)?.deref();
  if (known) return known;
  const words = [...Array.from(label, (letter) => letter.charCodeAt(0)), ...args.map((arg) => arg.hash)];
  const hash = words.reduce((h, word) => Math.imul(h ^ word ^ (h >>> 15), 0x01000193), 0x811c9dc5);
  const node: Expr = { op, args, value, name, id: nextId++, hash };
  interned.set(key, new WeakRef(node));
  collected.register(node, key);
  return node;
}

export const number = (value: number): Expr => intern('number', [], value);
export const variable = (name: string): Expr => intern('variable', [], NaN, name);
export const lift = (x: Operand): Expr => (typeof x === 'number' ? number(x) : x);

export const ZERO = number(0);
export const ONE = number(1);

/** Writes `x` as factor · rest, with the factor a plain number. */
export function splitFactor(x: Expr): [factor: number, rest: Expr] {
  if (x.op === 'number') return [x.value, ONE];
  if (x.op === 'neg') return [-1, x.args[0]];
  if (x.op === 'mul' && x.args[0].op === 'number') return [x.args[0].value, x.args[1]];
  return [1, x];
}

function scaled(factor: number, x: Expr): Expr {
  if (factor === 0 || x === ONE) return number(factor);
  if (factor === 1) return x;
  return factor === -1 ? intern('neg', [x]) : intern('mul', [number(factor), x]);
}

const commuted = (op: Operation, a: Expr, b: Expr): Expr => intern(op, a.hash <= b.hash ? [a, b] : [b, a]);

function simplifySum(a: Expr, sign: 1 | -1, b: Expr): Expr {
  const [p, x] = splitFactor(a);
  const [q, y] = splitFactor(b);
  if (q === 0) return a;
  if (p === 0) return scaled(sign * q, y);
  if (x === y) return scaled(p + sign * q, x);
  if (sign * q < 0) return intern('sub', [a, scaled(-sign * q, y)]);
  if (p < 0) return intern('sub', [scaled(sign * q, y), scaled(-p, x)]);
  return commuted('add', a, scaled(sign * q, y));
}

function simplifyProduct(a: Expr, b: Expr): Expr {
  const [p, x] = splitFactor(a);
  const [q, y] = splitFactor(b);
  return scaled(p * q, x === ONE ? y : y === ONE ? x : commuted('mul', x, y));
}

/** Whole powers become products, because a GPU's `pow` is undefined for a negative base. */
function simplifyPower(base: Expr, exponent: Expr): Expr {
  const n = exponent.value;
  if (n === 0.5) return sqrt(base);
  if (!Number.isSafeInteger(n)) return intern('pow', [base, exponent]);
  if (n < 0) return div(1, pow(base, -n));
  if (n === 0) return ONE;
  return mul(square(pow(base, Math.floor(n / 2))), n % 2 ? base : 1);
}

export function apply(op: Operation, ...operands: Operand[]): Expr {
  const args = operands.map(lift);
  const [a, b, c] = args;
  if (args.every((arg) => arg.op === 'number')) return number(OPERATIONS[op](a.value, b?.value, c?.value));
  switch (op) {
    case 'add':
      return simplifySum(a, 1, b);
    case 'sub':
      return simplifySum(a, -1, b);
    case 'mul':
      return simplifyProduct(a, b);
    case 'neg':
      return mul(-1, a);
    case 'div':
      return a === ZERO ? ZERO : b.op === 'number' ? mul(1 / b.value, a) : intern(op, args);
    case 'pow':
      return simplifyPower(a, b);
    case 'select':
      return b === c ? b : a.op === 'number' ? (a.value ? b : c) : intern(op, args);
    default:
      return intern(op, args);
  }
}

export const add = (a: Operand, b: Operand): Expr => apply('add', a, b);
export const sub = (a: Operand, b: Operand): Expr => apply('sub', a, b);
export const mul = (...factors: Operand[]): Expr => factors.reduce<Expr>((a, b) => apply('mul', a, b), ONE);
export const div = (a: Operand, b: Operand): Expr => apply('div', a, b);
export const neg = (a: Operand): Expr => apply('neg', a);
export const pow = (a: Operand, b: Operand): Expr => apply('pow', a, b);
export const square = (a: Operand): Expr => mul(a, a);
export const sum = (terms: readonly Operand[]): Expr => terms.reduce<Expr>(add, ZERO);
export const sqrt = (a: Operand): Expr => apply('sqrt', a);
export const exp = (a: Operand): Expr => apply('exp', a);
export const log = (a: Operand): Expr => apply('log', a);
export const abs = (a: Operand): Expr => apply('abs', a);
export const min = (a: Operand, b: Operand): Expr => apply('min', a, b);
export const max = (a: Operand, b: Operand): Expr => apply('max', a, b);
export const atMost = (a: Operand, b: Operand): Expr => apply('atMost', a, b);
export const select = (condition: Operand, yes: Operand, no: Operand): Expr => apply('select', condition, yes, no);
