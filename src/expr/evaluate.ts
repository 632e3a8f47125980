/** Evaluation on the host, in float64. */
import type { Expr } from './graph';
import { OPERATIONS } from './operations';
import { fold } from './traverse';

/** A value for each point, or one for all. */
export type Values = ArrayLike<number> | number;
export type Bindings = ReadonlyMap<Expr, Values>;

const at = (values: Values, n: number): number => (typeof values === 'number' ? values : values[n]);

/** A column of `count` values for each root. */
export function evaluate(roots: readonly Expr[], bindings: Bindings, count: number): Float64Array[] {
  const results = fold<Values>(roots, (node, args) => {
    if (node.op === 'number') return node.value;
    if (node.op === 'variable') {
      const bound = bindings.get(node);
      if (bound === undefined) throw new Error(`No value is given for ${node.name}.`);
      return bound;
    }
    const operation = OPERATIONS[node.op];
    const [a, b = 0, c = 0] = args;
    if (typeof a === 'number' && typeof b === 'number' && typeof c === 'number') return operation(a, b, c);
    const column = new Float64Array(count);
    for (let n = 0; n < count; n++) column[n] = operation(at(a, n), at(b, n), at(c, n));
    return column;
  });
  return results.map((values) =>
    typeof values === 'number' ? new Float64Array(count).fill(values) : Float64Array.from(values),
  );
}

export const evaluateOne = (root: Expr, bindings: Bindings = new Map()): number => evaluate([root], bindings, 1)[0][0];
