/** Symbolic differentiation, forward and reverse, from one table of local derivatives. */
import {
  add,
  apply,
  atMost,
  div,
  type Expr,
  lift,
  log,
  mul,
  neg,
  ONE,
  type Operand,
  pow,
  square,
  sub,
  sum,
  ZERO,
} from './graph';
import type { Operation } from './operations';
import { fold, nodesOf } from './traverse';

/** ∂y/∂(each argument), for y = operation(a, b, …). */
const LOCAL: Record<Operation, (y: Expr, a: Expr, b: Expr) => Operand[]> = {
  add: () => [1, 1],
  sub: () => [1, -1],
  mul: (_, a, b) => [b, a],
  div: (y, _, b) => [div(1, b), neg(div(y, b))],
  neg: () => [-1],
  pow: (y, a, b) => [mul(b, pow(a, sub(b, 1))), mul(y, log(a))],
  sin: (_, a) => [apply('cos', a)],
  cos: (_, a) => [neg(apply('sin', a))],
  tan: (y) => [add(1, square(y))],
  exp: (y) => [y],
  log: (_, a) => [div(1, a)],
  sqrt: (y) => [div(0.5, y)],
  abs: (_, a) => [sub(atMost(0, a), atMost(a, 0))],
  tanh: (y) => [sub(1, square(y))],
  sinh: (_, a) => [apply('cosh', a)],
  cosh: (_, a) => [apply('sinh', a)],
  atan: (_, a) => [div(1, add(1, square(a)))],
  min: (_, a, b) => [atMost(a, b), sub(1, atMost(a, b))],
  max: (_, a, b) => [atMost(b, a), sub(1, atMost(b, a))],
  round: () => [0],
  atMost: () => [0, 0],
  finite: () => [0],
  select: (_, condition) => [0, condition, sub(1, condition)],
};

const localDerivatives = (node: Expr): Expr[] =>
  node.op === 'number' || node.op === 'variable' ? [] : LOCAL[node.op](node, node.args[0], node.args[1]).map(lift);

/** Forward mode: the derivative of `y` when each variable changes at the rate that `tangent` gives. */
export function derivative(y: Expr, tangent: (variable: Expr) => Expr): Expr {
  return fold<Expr>([y], (node, rates) => {
    if (node.op === 'variable') return tangent(node);
    if (rates.every((rate) => rate === ZERO)) return ZERO;
    return sum(localDerivatives(node).map((local, i) => (rates[i] === ZERO ? ZERO : mul(local, rates[i]))));
  })[0];
}

/** Reverse mode: ∂y/∂x for each variable x of `xs`. */
export function gradient(y: Expr, xs: readonly Expr[]): Expr[] {
  const adjoints = new Map([[y, ONE]]);
  const adjointOf = (node: Expr): Expr => adjoints.get(node) ?? ZERO;
  for (const node of nodesOf([y]).reverse()) {
    localDerivatives(node).forEach((local, i) => {
      const arg = node.args[i];
      if (arg.op !== 'number') adjoints.set(arg, add(adjointOf(arg), mul(adjointOf(node), local)));
    });
  }
  return xs.map(adjointOf);
}
