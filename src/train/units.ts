/**
 * Float32 cannot square 1e20 or 1e-25. So an engine holds each residual, and all that is made of its square, in a unit
 * near its size, and the host converts. Units are powers of two, which round nothing, and are 1 from 2e-7 to 4e6.
 */
import { type Expr, mul, splitFactor } from '../expr/graph';
import type { Declarations } from './declarations';

const STEP = 44;
/** The reciprocal of a larger unit would be rounded to zero. */
const LARGEST = 2 ** (2 * STEP);

export const FLOAT32_MAX = 3.4e38;
/** Below this, the reciprocal of a unit is not a float32. */
export const SMALLEST_SIZE = 2 ** (-2.5 * STEP);

export const unitFor = (size: number): number => Math.min(LARGEST, 2 ** (STEP * Math.round(Math.log2(size) / STEP)));

/** The factor is a buffer, because a number would be moved out of a square and overflow there. */
export function inUnit(declarations: Declarations, name: string, value: Expr, unit: number): Expr {
  if (unit === 1) return value;
  const [factor, rest] = splitFactor(value);
  return mul(declarations.given(`${name}.perUnit`, [factor / unit]), rest);
}

/** Rounded to float32's digits, at any size: what the engine held, once its unit is multiplied back. */
export function singlePrecision(value: number): number {
  const unit = 2 ** Math.floor(Math.log2(Math.abs(value))) || 1;
  return Math.fround(value / unit) * unit;
}
