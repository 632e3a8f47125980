import type { Node } from '../../engine/network';
import type { Expr } from '../../expr/graph';

export interface Shape {
  depth: number;
  width: number;
  activation(z: Expr): Expr;
}

/** Builds the hidden layers on the inputs `x`, and returns the last. Only the widths of its nodes may depend on `width`. */
export type Architecture = (x: Node, shape: Shape) => Node;
