import { mean } from 'd3-array';
import type { RunFrame } from '../../worker/protocol';
import { clamp, type Interval, shareOf } from '../plot/ranges';

export const BINS = 64;
const SPAN = 16;

/**
 * In powers of ten. The axis holds still, so that the heap of residuals can be seen to travel down. It ends above the
 * term's first loss, and terms of ordinary size share one.
 */
export function decadesOf({ curves, picture }: Pick<RunFrame, 'curves' | 'picture'>, term: number): Interval {
  const first = Math.log10(curves[`loss.${term}`]?.values[0] ?? mean(picture.terms[term].squaredResiduals) ?? 1);
  const top = !Number.isFinite(first) || (first > -4 && first < 2) ? 2 : Math.ceil(first) + 1;
  return [top - SPAN, top];
}

/** How many squared residuals fall in each bin. The outer bins take all that lies beyond them. */
export function binCounts(squaredResiduals: Float64Array, decades: Interval): number[] {
  const counts = new Array<number>(BINS).fill(0);
  for (const square of squaredResiduals) {
    if (!Number.isNaN(square)) counts[clamp(Math.floor(shareOf(Math.log10(square), decades) * BINS), 0, BINS - 1)]++;
  }
  return counts;
}
