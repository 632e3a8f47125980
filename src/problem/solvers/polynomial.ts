/** Recognises an equation however it is written, by multiplying its residual out. */
import type { Expr } from '../../expr/graph';
import { fold } from '../../expr/traverse';

/** A coefficient for each monomial, which is the sorted ids of its factors. */
type Polynomial = Map<string, number>;

/** Far above what any solver here recognises; it keeps multiplying out cheap. */
const MAX_MONOMIALS = 64;
const MAX_DEGREE = 8;

const keyOf = (ids: (number | string)[]): string =>
  ids
    .filter((id) => id !== '')
    .sort()
    .join();

function collect(terms: [string, number][]): Polynomial | null {
  const result: Polynomial = new Map();
  for (const [key, value] of terms) result.set(key, (result.get(key) ?? 0) + value);
  return result.size > MAX_MONOMIALS || terms.some(([key]) => key.split(',').length > MAX_DEGREE) ? null : result;
}

const negated = (p: Polynomial): [string, number][] => [...p].map(([key, value]) => [key, -value]);

function expand(node: Expr, [a, b]: (Polynomial | null)[]): Polynomial | null {
  if (node.op === 'number') return new Map([['', node.value]]);
  if (node.op === 'variable') return new Map([[keyOf([node.id]), 1]]);
  if (a && node.op === 'neg') return collect(negated(a));
  if (!a || !b) return null;
  if (node.op === 'add' || node.op === 'sub') return collect([...a, ...(node.op === 'add' ? b : negated(b))]);
  if (node.op !== 'mul') return null;
  return collect(
    [...a].flatMap(([p, x]) => [...b].map(([q, y]): [string, number] => [keyOf(`${p},${q}`.split(',')), x * y])),
  );
}

/**
 * The coefficients of `monomials` (each a list of factors) in `residual`, divided by that of the first.
 * Null if the first is absent or anything else is present.
 */
export function coefficients(residual: Expr, monomials: Expr[][]): number[] | null {
  const [polynomial] = fold([residual], expand);
  if (!polynomial) return null;
  const keys = monomials.map((factors) => keyOf(factors.map(({ id }) => id)));
  const lead = polynomial.get(keys[0]);
  if (!lead || [...polynomial].some(([key, value]) => value !== 0 && !keys.includes(key))) return null;
  return keys.map((key) => (polynomial.get(key) ?? 0) / lead);
}
