/** Whatever depends on a point alone is evaluated on the host, in float64, and reaches the engine as a column. */
import type { Executable } from '../engine/contract';
import { evaluate } from '../expr/evaluate';
import type { Expr } from '../expr/graph';
import { fold, rebuild } from '../expr/traverse';
import { bindingsAt } from '../problem/points';
import type { Points, Problem } from '../problem/problem';
import type { Declarations } from './declarations';

export class PointColumns {
  private readonly columns = new Map<Expr, Expr>();

  constructor(
    private readonly declarations: Declarations,
    private readonly problem: Problem,
    private readonly prefix: string,
    readonly count: number,
  ) {}

  get names(): string[] {
    return Array.from(this.columns.values(), ({ name }) => name);
  }

  /** The column that holds `expr`. */
  column(expr: Expr): Expr {
    const column =
      this.columns.get(expr) ?? this.declarations.buffer(`${this.prefix}.given${this.columns.size}`, this.count);
    this.columns.set(expr, column);
    return column;
  }

  /** Replaces the variables in `onDevice`, and turns each largest part that has none of them into a column. */
  hoist(exprs: Expr[], onDevice: ReadonlyMap<Expr, Expr>): Expr[] {
    type Part = { expr: Expr; known: boolean };
    const placed = ({ expr, known }: Part): Expr => (known && expr.op !== 'number' ? this.column(expr) : expr);
    const parts = fold<Part>(exprs, (node, args) => {
      const replacement = onDevice.get(node);
      if (replacement) return { expr: replacement, known: false };
      if (args.every(({ known }) => known)) return { expr: node, known: true };
      return { expr: rebuild(node, args.map(placed)), known: false };
    });
    return parts.map(placed);
  }

  /** The columns at `points`, in the order of `names`. */
  valuesAt(points: Points): Float64Array[] {
    return evaluate([...this.columns.keys()], bindingsAt(this.problem, points), points.count);
  }

  write(executable: Executable, points: Points): void {
    const { names } = this;
    this.valuesAt(points).forEach((values, k) => executable.write(names[k], values));
  }
}
