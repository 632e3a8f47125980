/**
 * Rewrites functions that a device lacks, or computes badly, in terms of those it has. Every formula is good to
 * float32 rounding. (WGSL's `tanh` may overflow to NaN, and its `sin` need only be right to 2⁻¹¹.)
 */
import { abs, add, apply, div, exp, type Expr, log, max, min, mul, neg, sqrt, square, sub, ZERO } from './graph';
import type { Operation } from './operations';
import { fold, rebuild } from './traverse';

/** c₀ + c₁x + c₂x² + …, by Horner's rule. */
export const polynomial = (x: Expr, coefficients: readonly number[]): Expr =>
  coefficients.reduceRight<Expr>((rest, c) => add(mul(rest, x), c), ZERO);

export const series = (length: number, term: (k: number) => number): number[] =>
  Array.from({ length }, (_, k) => term(k));
export const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));

const clamp = (x: Expr, limit: number): Expr => max(min(x, limit), -limit);

/** A minimax rational function on [−8.2, 8.2], with a relative error of 9e-9. */
function tanh(argument: Expr): Expr {
  const x = clamp(argument, 8.2);
  return div(
    mul(x, polynomial(square(x), [1, 0.1343454123, 0.003559531429, 2.168325267e-5, 1.490329635e-8])),
    polynomial(square(x), [1, 0.4676786948, 0.02611918952, 3.391054335e-4, 8.396449541e-7]),
  );
}

/** x = kπ + r with |r| ≤ π/2, as (−1)ᵏ and r. π comes in two parts so that the larger multiplies k exactly. */
function halfTurns(x: Expr): [sign: Expr, r: Expr] {
  const k = apply('round', div(x, Math.PI));
  const odd = abs(sub(k, mul(2, apply('round', div(k, 2)))));
  return [sub(1, mul(2, odd)), sub(sub(x, mul(3.140625, k)), mul(Math.PI - 3.140625, k))];
}

const SIN = series(6, (k) => (-1) ** k / factorial(2 * k + 1));
const COS = series(7, (k) => (-1) ** k / factorial(2 * k));
const ATAN = series(5, (k) => (-1) ** k / (2 * k + 1));

function sin(x: Expr): Expr {
  const [sign, r] = halfTurns(x);
  return mul(sign, r, polynomial(square(r), SIN));
}

function cos(x: Expr): Expr {
  const [sign, r] = halfTurns(x);
  return mul(sign, polynomial(square(r), COS));
}

function atan(x: Expr): Expr {
  const halveAngle = (t: Expr): Expr => div(t, add(1, sqrt(add(1, square(t)))));
  const t = halveAngle(halveAngle(halveAngle(clamp(x, 1e15))));
  return mul(8, t, polynomial(square(t), ATAN));
}

const cosh = (x: Expr): Expr => div(add(exp(x), exp(neg(x))), 2);

const FORMULAS = {
  tanh,
  sin,
  cos,
  atan,
  cosh,
  tan: (x: Expr): Expr => div(sin(x), cos(x)),
  sinh: (x: Expr): Expr => mul(tanh(x), cosh(x)),
  pow: (base: Expr, exponent: Expr): Expr => exp(mul(exponent, log(base))),
};

/** The operations that are left after `lower`. */
export type Primitive = Exclude<Operation, keyof typeof FORMULAS>;

export function lower(roots: readonly Expr[], native: readonly Operation[] = []): Expr[] {
  const formulas: Partial<Record<Expr['op'], (a: Expr, b: Expr) => Expr>> = FORMULAS;
  return fold<Expr>(roots, (node, args) => {
    const formula = native.some((op) => op === node.op) ? undefined : formulas[node.op];
    return formula ? formula(args[0], args[1]) : rebuild(node, args);
  });
}
