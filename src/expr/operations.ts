/** Every operation of an expression graph, with its meaning in float64. Truth is 1 and falsehood is 0. */
const operations = {
  add: (a: number, b: number): number => a + b,
  sub: (a: number, b: number): number => a - b,
  mul: (a: number, b: number): number => a * b,
  div: (a: number, b: number): number => a / b,
  neg: (a: number): number => -a,
  pow: Math.pow,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  exp: Math.exp,
  log: Math.log,
  sqrt: Math.sqrt,
  abs: Math.abs,
  tanh: Math.tanh,
  sinh: Math.sinh,
  cosh: Math.cosh,
  atan: Math.atan,
  round: Math.round,
  min: (a: number, b: number): number => Math.min(a, b),
  max: (a: number, b: number): number => Math.max(a, b),
  atMost: (a: number, b: number): number => (a <= b ? 1 : 0),
  finite: (a: number): number => (Number.isFinite(a) ? 1 : 0),
  select: (condition: number, yes: number, no: number): number => (condition !== 0 ? yes : no),
};

export type Operation = keyof typeof operations;

export const OPERATIONS: Record<Operation, (a: number, b: number, c: number) => number> = operations;
