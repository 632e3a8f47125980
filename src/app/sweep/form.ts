/** A new sweep as it is typed, and the sweep that this means with the playground's settings. */
import { parseProblem } from '../../problem/parse';
import type { Problem } from '../../problem/problem';
import { type Axis, constantAxis, constantOf, readAxis, settingOf, valuesToText } from '../../sweep/axis';
import { DEFAULT_SEEDS, type Sweep } from '../../sweep/sweep';
import { numberFrom, settingToText } from '../../experiment/validate';
import { type Method, METHOD_NAMES } from '../../train/methods';
import { isAdversarial, isWeighted, SETTINGS, type Settings } from '../../train/settings';
import type { Experiment } from '../../experiment/experiment';
import { typed } from '../../experiment/numberText';

export interface Form {
  /** Two of them. An empty name varies nothing. */
  axes: { name: string; values: string }[];
  seeds: string;
  against: Method | '';
}

const NONE = { name: '', values: '' };

export const formOf = (axes: Axis[], seeds = DEFAULT_SEEDS, against: Method | null = null): Form => ({
  axes: [0, 1].map((k) => (axes[k] ? { name: axes[k].name, values: valuesToText(axes[k].values) } : NONE)),
  seeds: String(seeds),
  against: against ?? '',
});

/** Values to start from: every choice, or some on either side of the present one. */
export function suggestion(name: string, settings: Settings, problem: Problem): string {
  if (name === '') return '';
  const { range } = SETTINGS[settingOf(name)];
  if (range.kind === 'switch') return 'true,false';
  if (range.kind === 'choice') return name === 'optimizer' ? 'adam,soap' : range.choices.join(',');
  const constant = problem.constants.find((each) => constantAxis(each.name) === name);
  const present = constant?.value ?? settings[settingOf(name)];
  const { min = -Infinity, max = Infinity } = 'min' in range ? range : {};
  const scaled =
    (factor: number) =>
    (value: number): number =>
      Math.min(
        max,
        Math.max(min, range.kind === 'integer' ? Math.round(value * factor) : Number(typed(value * factor, 3))),
      );
  const factors = range.kind === 'integer' || constantOf(name) ? [0.5, 1, 2] : [0.1, 1, 10];
  const list = (Array.isArray(present) ? present : [present || 1]) as number[];
  return valuesToText([...new Set(factors.map((factor) => settingToText(list.map(scaled(factor)))))]);
}

export const EXAMPLES: { label: string; help: string; form: (settings: Settings, problem: Problem) => Form }[] = [
  {
    label: 'PW against plain',
    help: 'Sets up plain training and point weighting, paired by seed.',
    form: () => formOf([{ name: 'method', values: ['pinn', 'pinn+pw'] }]),
  },
  {
    label: 'All six methods',
    help: 'Sets up every method against plain training.',
    form: () => formOf([{ name: 'method', values: [...METHOD_NAMES] }]),
  },
  {
    label: 'Level e × strength q',
    help: "Sets up a grid over PW's two settings, each cell against plain training.",
    form: (settings, problem) => ({
      axes: ['e', 'q'].map((name) => ({ name, values: suggestion(name, settings, problem) })),
      seeds: '3',
      against: 'pinn',
    }),
  },
];

/** The first run gives whatever is not varied. */
export function sweepOf({ axes, seeds, against }: Form, { configs, preset }: Experiment): Sweep {
  const { problem, settings, data, reference } = configs[0];
  const varied = axes
    .filter(({ name }) => name !== '')
    .map(({ name, values }) =>
      readAxis(`${constantOf(name) ? '' : 'settings.'}${name}=${values}`, parseProblem(problem)),
    );
  const groups = varied.map(({ name }) => SETTINGS[settingOf(name)].group);
  return {
    problem,
    preset,
    data,
    reference,
    base: { ...settings, method: methodFor(groups, settings) },
    given: {},
    axes: varied,
    seeds: numberFrom(seeds),
    against: against || null,
  };
}

/** The nearest method on which settings of these groups have an effect. */
function methodFor(groups: string[], settings: Settings): Method {
  const adversarial = isAdversarial(settings) || groups.includes('adversary');
  const weighted = isWeighted(settings) || groups.includes('weighting');
  if (adversarial || (weighted && groups.includes('labels'))) return weighted ? 'ga-pinn+pw' : 'ga-pinn';
  return weighted ? 'pinn+pw' : groups.includes('labels') ? 'pinn+data' : settings.method;
}
