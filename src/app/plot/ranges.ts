/** Ranges for axes and colour bars, rounded so that they hold still while the data move. */
import type { Grid } from '../../worker/protocol';
import type { ColourScale, MapName } from './colours';

export type Interval = [number, number];

/** Of the finite values; [0, 0] if there is none. */
export function extent(columns: ArrayLike<number>[]): Interval {
  let lower = Infinity;
  let upper = -Infinity;
  for (const column of columns) {
    for (let index = 0; index < column.length; index++) {
      const value = column[index];
      if (!Number.isFinite(value)) continue;
      if (value < lower) lower = value;
      if (value > upper) upper = value;
    }
  }
  return lower <= upper ? [lower, upper] : [0, 0];
}

/** The next round number, give or take a thousandth. */
export function roundUp(size: number): number {
  if (size <= 0) return 0;
  const exponent = Math.floor(Math.log10(size));
  const rounds = [1, 1.5, 2, 3, 4, 5, 6, 8, 10].map((mantissa) => Number(`${mantissa}e${exponent}`));
  return rounds.find((round) => round >= size * 0.999) ?? size;
}

export function diverging(map: MapName, [lower, upper]: Interval): ColourScale {
  const size = roundUp(Math.max(-lower, upper)) || 1;
  return { map, range: [-size, size] };
}

/** Diverging if the values have both signs to speak of, else sequential. */
export function scaleFor(map: MapName, [lower, upper]: Interval): ColourScale {
  const size = Math.max(-lower, upper);
  if (Math.min(-lower, upper) > 0.05 * size || size === 0) return diverging(map, [lower, upper]);
  if (upper > lower && upper - lower < 0.5 * size) return { map: 'sequential', range: [lower, upper] };
  return { map: 'sequential', range: upper === size ? [0, roundUp(size)] : [-roundUp(size), 0] };
}

export function padded([lower, upper]: Interval, share = 0.08): Interval {
  const margin = (upper - lower || Math.abs(upper) || 1) * share;
  return [lower - margin, upper + margin];
}

export const shareOf = (value: number, [lower, upper]: Interval): number => (value - lower) / (upper - lower);

export const valueAt = (share: number, [lower, upper]: Interval): number => lower + share * (upper - lower);

export const clamp = (value: number, lower = 0, upper = 1): number => Math.min(upper, Math.max(lower, value));

/** The centres of `count` equal cells. */
export const centres = (count: number, range: Interval): number[] =>
  Array.from({ length: count }, (_, cell) => valueAt((cell + 0.5) / count, range));

/** The value in the cell at these shares of a grid's width and height. */
export function cellAt({ columns, rows, values }: Grid, across: number, up: number): number {
  const index = (share: number, cells: number): number => clamp(Math.floor(share * cells), 0, cells - 1);
  return values[index(up, rows) * columns + index(across, columns)];
}
