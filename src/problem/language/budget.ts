/** Bounds the work that a text can cause: differentiation multiplies the size of a graph. */
import { along, type Axes, fieldOf } from '../../expr/fields';
import type { Expr } from '../../expr/graph';
import { nodesOf } from '../../expr/traverse';
import { checkLimit, fail, MAX_ORDER, type Position } from './errors';

export class Budget {
  private spent = 0;

  /** Counts `expr` against the limits, and refuses what no engine could evaluate. */
  admit(expr: Expr, at: Position): Expr {
    const nodes = nodesOf([expr]);
    checkLimit(at, 'operations in an expression', nodes.length);
    checkLimit(at, 'operations in all', (this.spent += nodes.length));
    for (const node of nodes) {
      if (node.op === 'number' && !Number.isFinite(node.value))
        fail(
          at,
          'This is not a finite number: look for a division by zero, an overflow or a function outside its range.',
        );
      this.checkOrder(fieldOf(node)?.axes ?? [], at);
    }
    return expr;
  }

  along(expr: Expr, axes: Axes, at: Position): Expr {
    this.checkOrder(axes, at);
    return axes.reduce((y, axis) => along(this.admit(y, at), [axis]), expr);
  }

  private checkOrder(axes: Axes, at: Position): void {
    if (axes.length > MAX_ORDER)
      fail(
        at,
        `Derivatives go up to order ${MAX_ORDER}. For a higher one, add an unknown that stands for a derivative.`,
      );
  }
}
