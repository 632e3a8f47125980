import type { NumberRange } from '../../train/settings';

const MANTISSAS = [1, 1.5, 2, 3, 5, 7];
const WIDTHS = [1, 2, 4, 6, 8, 12, 16, 20, 24, 32, 40, 50, 64, 80, 100, 128, 200, 256, 384, 512];

/** The round values at which a slider stops. Any other value in the range can be typed. */
export function stopsBetween({ kind, min, max: largest, sliderMax: max = largest, log }: NumberRange): number[] {
  const whole = kind === 'integer';
  if (!log && !whole)
    return Array.from({ length: 21 }, (_, index) => Number((min + ((max - min) * index) / 20).toPrecision(6)));
  if (!log && max <= 32) return Array.from({ length: max - min + 1 }, (_, index) => min + index);
  if (!log && max <= 512) return WIDTHS.filter((stop) => stop >= min && stop <= max);
  const first = Math.floor(Math.log10(min || (whole ? 1 : 1e-8)));
  const decades = Array.from({ length: Math.floor(Math.log10(max)) - first + 1 }, (_, index) => first + index);
  const stops = decades
    .flatMap((exponent) => MANTISSAS.map((mantissa) => Number(`${mantissa}e${exponent}`)))
    .filter((stop) => stop >= min && stop <= max && (!whole || Number.isInteger(stop)));
  return min === 0 ? [0, ...stops] : stops;
}

/** A factor of about 30 either way from a constant's own value, which is one of them. */
export function stopsAround(value: number): number[] {
  const size = Math.abs(value) || 1;
  const stops = stopsBetween({ kind: 'number', min: size / 30, max: size * 30, log: true });
  return [...new Set([value, ...stops.map((stop) => stop * (Math.sign(value) || 1))])].sort((a, b) => a - b);
}
