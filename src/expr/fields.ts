/** Variables that depend on position: the coordinates, and unknown functions of them with their derivatives. */
import { derivative } from './differentiate';
import { type Expr, ONE, variable, ZERO } from './graph';

/** A derivative as the sorted axes that it is taken along: with coordinates (t, x), u_txx is [0, 1, 1]. */
export type Axes = readonly number[];

export interface Field {
  readonly name: string;
  readonly axes: Axes;
}

const fields = new WeakMap<Expr, Field>();

export const coordinate = (axis: number): Expr => variable(`coordinate ${axis}`);

/** The variable that stands for the derivative along `axes` of the function `name`. */
export function field(name: string, axes: Axes = []): Expr {
  const sorted = axes.toSorted((a, b) => a - b);
  const node = variable(`field ${name} ${sorted.join()}`);
  fields.set(node, { name, axes: sorted });
  return node;
}

export const fieldOf = (node: Expr): Field | undefined => fields.get(node);

/** The total derivative of `y` along each of `axes` in turn. Variables that are neither kind are held fixed. */
export function along(y: Expr, axes: Axes): Expr {
  const once = (expr: Expr, axis: number): Expr =>
    derivative(expr, (node) => {
      const known = fieldOf(node);
      if (known) return field(known.name, [...known.axes, axis]);
      return node === coordinate(axis) ? ONE : ZERO;
    });
  return axes.reduce(once, y);
}
