import { clamp, type Interval, shareOf } from '../plot/ranges';

/** In powers of ten. Fixed, so that the heap of residuals can be seen to travel down. */
export const DECADES: Interval = [-14, 2];
export const BINS = 64;

/** How many squared residuals fall in each bin. The outer bins take all that lies beyond them. */
export function binCounts(squaredResiduals: Float64Array): number[] {
  const counts = new Array<number>(BINS).fill(0);
  for (const square of squaredResiduals) {
    if (!Number.isNaN(square)) counts[clamp(Math.floor(shareOf(Math.log10(square), DECADES) * BINS), 0, BINS - 1)]++;
  }
  return counts;
}
