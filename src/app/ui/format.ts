/** Numbers and names as the page writes them. */
import { typed } from '../../experiment/numberText';
import { METHOD_NAMES, METHODS } from '../../train/methods';
import type { EngineChoice } from '../../worker/protocol';

const minus = (text: string): string => text.replaceAll('-', '−');

/** For losses and errors, whose width must not jump as they change: 1.23e−4. */
export const scientific = (value: number | undefined): string =>
  value !== undefined && Number.isFinite(value)
    ? minus(value.toExponential(2).replace('e+0', '').replace('e+', 'e'))
    : '–';

export function short(value: number, digits = 3): string {
  if (!Number.isFinite(value)) return '–';
  return minus(
    Math.abs(value) >= 1e4
      ? Number(value.toPrecision(digits)).toExponential().replace('e+', 'e')
      : typed(value, digits),
  );
}

/** A coordinate, to a hundredth of its range or better, however far that lies from zero. */
export function coordinateText(value: number, [lower, upper]: [number, number]): string {
  const step = 10 ** Math.floor(Math.log10((upper - lower) / 100) + 1e-9);
  const steps = Math.round(value / step);
  return short(steps * step, String(Math.abs(steps)).length);
}

/** Ticks that only many digits would tell apart are given as steps from the first. */
export function tickTexts(values: number[]): string[] {
  if (values.every((value) => short(value, 5) === short(value, 14))) return values.map((value) => short(value, 5));
  return values.map((value, k) => (k === 0 ? short(value, 14) : `+${short(value - values[0])}`));
}

const grouping = new Intl.NumberFormat('en');
export const count = (value: number): string => grouping.format(Math.round(value));

/** x10 as x₁₀. */
export const subscripted = (name: string): string =>
  name.replace(/\d(?=\d*$)/g, (digit) => '₀₁₂₃₄₅₆₇₈₉'[Number(digit)]);

export const runLetter = (run: number): string => String.fromCharCode(65 + run);

const CHOICE_NAMES: Record<string, string> = {
  ...Object.fromEntries(METHOD_NAMES.map((name) => [name, METHODS[name].label])),
  mlp: 'MLP',
  pw: 'PW',
  rba: 'RBA',
  'latin-hypercube': 'Latin hypercube',
};

/** The name of any value of a setting that is a choice. */
export const choiceName = (choice: string): string => CHOICE_NAMES[choice] ?? choice;

export const ENGINE_NAMES: Record<EngineChoice, string> = {
  auto: 'Automatic',
  cpu: 'CPU',
  webgpu: 'WebGPU',
  tfjs: 'TensorFlow.js',
};

export const dateText = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
