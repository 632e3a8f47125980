/** Which derivatives of which unknowns some expressions use. */
import { type Axes, fieldOf } from '../expr/fields';
import type { Expr } from '../expr/graph';
import { variablesOf } from '../expr/traverse';
import { type Problem, unknown } from './problem';

export interface Derivative {
  node: Expr;
  /** Of the unknown. */
  index: number;
  axes: Axes;
  site: number;
}

export const derivativesIn = ({ unknowns }: Pick<Problem, 'unknowns'>, exprs: Expr[]): Derivative[] =>
  variablesOf(exprs).flatMap((node) => {
    const axes = fieldOf(node)?.axes;
    if (!axes) return [];
    const candidates = unknowns.flatMap((_, index) => [0, 1].map((site) => ({ node, index, axes, site })));
    return candidates.filter(({ index, site }) => node === unknown(index, axes, site));
  });
