/** A sweep as it is typed, and the definition that this means. */
import type { EngineName } from '../../engine/contract';
import { type Experiment, openingExperiment } from '../../experiment/experiment';
import { typed } from '../../experiment/numberText';
import { numberFrom, quote, settingToText } from '../../experiment/validate';
import { runProblem } from '../../experiment/runProblem';
import { InputError, type Problem } from '../../problem/problem';
import { type Axis, constantAxis, constantOf, readAxis, settingOf, valuesToText } from '../../sweep/axis';
import { withFixed } from '../../sweep/fixed';
import { axisTitle } from '../../sweep/report';
import { cellsOf, DEFAULT_SEEDS, MAX_SEEDS, type Sweep } from '../../sweep/sweep';
import { type Method, METHOD_NAMES } from '../../train/methods';
import { appliesTo, isAdversarial, isWeighted, SETTINGS, type Settings } from '../../train/settings';

/** What is compared. */
export interface Design {
  /** Two of them. An empty name varies nothing. */
  axes: { name: string; values: string }[];
  seeds: string;
  against: Method | '';
}

export interface Form extends Design {
  /** What gives all else: `sweep` for the sweep on show, `playground` for its run A, or the name of a problem. */
  source: string;
  /** What has been typed over the source's settings, by the names that they would have as axes. */
  fixed: Record<string, string>;
  /** Null keeps the source's. */
  engine: EngineName | null;
}

const NONE = { name: '', values: '' };

const designOf = (axes: Axis[], seeds = DEFAULT_SEEDS, against: Method | null = null): Design => ({
  axes: [0, 1].map((k) => (axes[k] ? { name: axes[k].name, values: valuesToText(axes[k].values) } : NONE)),
  seeds: String(seeds),
  against: against ?? '',
});

const PW_AGAINST_PLAIN = designOf([{ name: 'method', values: ['pinn', 'pinn+pw'] }]);

export const formOf = (shown?: Sweep): Form => ({
  ...(shown ? designOf(shown.axes, shown.seeds, shown.against) : PW_AGAINST_PLAIN),
  source: shown ? 'sweep' : 'playground',
  fixed: {},
  engine: null,
});

/** Less the constants of another problem, which the source may have had. */
export function fittedTo(form: Form, { constants }: Problem): Form {
  const exists = (name: string): boolean =>
    !constantOf(name) || constants.some((each) => each.name === constantOf(name));
  return {
    ...form,
    axes: form.axes.map((axis) => (exists(axis.name) ? axis : NONE)),
    fixed: Object.fromEntries(Object.entries(form.fixed).filter(([name]) => exists(name))),
  };
}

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

export const EXAMPLES: { label: string; help: string; design: (settings: Settings, problem: Problem) => Design }[] = [
  {
    label: 'PW against plain',
    help: 'Sets up plain training and point weighting, paired by seed.',
    design: () => PW_AGAINST_PLAIN,
  },
  {
    label: 'All six methods',
    help: 'Sets up every method against plain training.',
    design: () => designOf([{ name: 'method', values: [...METHOD_NAMES] }]),
  },
  {
    label: 'Level e × strength q',
    help: "Sets up a grid over PW's two settings, each cell against plain training.",
    design: (settings, problem) => ({
      axes: ['e', 'q'].map((name) => ({ name, values: suggestion(name, settings, problem) })),
      seeds: '3',
      against: 'pinn',
    }),
  },
];

/** A sweep of an experiment's first run alone. */
export function sweepOfRun({ configs: [{ problem, settings, data, reference }], preset }: Experiment): Sweep {
  return { problem, preset, data, reference, base: settings, given: {}, axes: [], seeds: 1, against: null };
}

export const sweepOfProblem = (text: string): Sweep => sweepOfRun(openingExperiment(text));

function axisOf({ name, values }: Design['axes'][number], problem: Problem): Axis {
  if (!values.trim()) throw new InputError(`Give ${axisTitle(name)} some values, with commas between them.`);
  return readAxis(`${constantOf(name) ? '' : 'settings.'}${name}=${values}`, problem);
}

/** If only the seeds have been changed, it is the source with those seeds. */
export function sweepOf(form: Form, source: Sweep): Sweep {
  const seeds = numberFrom(form.seeds);
  if (!Number.isInteger(seeds))
    throw new InputError(`Seeds must be a whole number from 1 to ${MAX_SEEDS}, not ${quote(form.seeds)}.`);
  const problem = runProblem(source.problem, { constants: {} });
  const axes = form.axes.filter(({ name }) => name !== '').map((axis) => axisOf(axis, problem));
  const fixed = Object.entries(form.fixed).filter(([name]) => !axes.some((axis) => axis.name === name));
  const sweep = withFixed({ ...source, axes, seeds, against: form.against || null }, Object.fromEntries(fixed));
  return form.fixed.method ? sweep : withMethodForAxes(sweep);
}

/** Where a varied setting would have no effect, takes the nearest method on which it has one. */
function withMethodForAxes(sweep: Sweep): Sweep {
  const cells = cellsOf(sweep).filter(({ values }) => values.length > 0);
  const names = sweep.axes.map(({ name }) => settingOf(name));
  if (names.every((name) => cells.some(({ settings }) => appliesTo(name, settings)))) return sweep;
  return withFixed(sweep, {
    method: methodFor(
      names.map((name) => SETTINGS[name].group),
      cells[0].settings,
    ),
  });
}

function methodFor(groups: string[], settings: Settings): Method {
  const adversarial = isAdversarial(settings) || groups.includes('adversary');
  const weighted = isWeighted(settings) || groups.includes('weighting');
  if (adversarial || (weighted && groups.includes('labels'))) return weighted ? 'ga-pinn+pw' : 'ga-pinn';
  return weighted ? 'pinn+pw' : groups.includes('labels') ? 'pinn+data' : settings.method;
}
