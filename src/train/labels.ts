/** The labelled samples, and the generator's values at their points. */
import { type Expr, mul, sub } from '../expr/graph';
import { type Samples, unknown } from '../problem/problem';
import type { Evaluation, DeviceModel } from './deviceModel';

export interface Labels extends Evaluation {
  /** For each unknown: whether a sample gives it, and its value if so. */
  given: Expr[];
  targets: Expr[];
  /** G(x) − u for each unknown, and zero where u is not given. */
  misfits: Expr[];
}

export function labelsOf(model: DeviceModel, { points, values }: Samples): Labels {
  const { declarations, problem } = model;
  const unknowns = problem.unknowns.map((_, k) => unknown(k));
  const evaluation = model.evaluate('labels', unknowns, points.count);
  const given = values.map((column, k) =>
    declarations.given(
      `labels.has${k}`,
      column.map((u) => Number(!Number.isNaN(u))),
    ),
  );
  const targets = values.map((column, k) =>
    declarations.given(
      `labels.value${k}`,
      column.map((u) => u || 0),
    ),
  );
  const misfits = evaluation.values.map((value, k) => mul(given[k], sub(value, targets[k])));
  return { ...evaluation, given, targets, misfits };
}
