/** A sweep: a cell for each combination of one or two settings' values, and in each cell a run for each seed. */
import { InputError } from '../problem/problem';
import type { Method } from '../train/methods';
import { checkConfig } from '../train/refusals';
import { appliesTo, DEFAULTS, SETTING_NAMES, SETTINGS, type Settings } from '../train/settings';
import type { RunConfig } from '../train/state';
import { constantsConflict, whyUnscored } from '../train/unscored';
import { type Preset, suitedTo, withGiven } from '../experiment/presets';
import { parseSetting, settingToText } from '../experiment/validate';
import { type Axis, settingOf, settingsFor } from './axis';
import type { Outcome } from './trial';

export const DEFAULT_SEEDS = 5;
export const MAX_SEEDS = 1000;
export const MAX_TRIALS = 10_000;

export interface Sweep extends Pick<RunConfig, 'problem' | 'data' | 'reference'> {
  /** Where `base` started from. It has no other effect. */
  preset: Preset;
  /** A cell is `base` with `given` and its own values, combined as flags are with a preset. */
  base: Settings;
  given: Partial<Settings>;
  axes: Axis[];
  /** How many, counted from the `seed` setting. */
  seeds: number;
  /** A method that every cell is compared with, in one more cell, which is then the first. */
  against: Method | null;
}

export interface Cell {
  /** A value for each axis; none in the cell of `against`. */
  values: string[];
  settings: Settings;
  /** The cell that this one is compared with; null if it is a baseline. */
  baseline: number | null;
}

/** `seed` counts from 0, whichever seed is the first. */
export interface Trial {
  cell: number;
  seed: number;
}

export interface Finished extends Trial {
  outcome: Outcome;
}

/** Cells are compared along this axis, each with the first value's at the same value of the other. */
export const comparedAxis = (axes: Axis[]): number => Math.max(0, axes.map(({ name }) => name).indexOf('method'));

function makeCells({ base, given, axes, against }: Sweep): Cell[] {
  const positions = axes.reduce<number[][]>(
    (rows, { values }) => rows.flatMap((row) => values.map((_, k) => [...row, k])),
    [[]],
  );
  const methods = [against ?? undefined, given.method, ...(axes.find(({ name }) => name === 'method')?.values ?? [])];
  // Methods are compared under one optimiser.
  const { optimizer } = suitedTo(base, methods as Method[]);
  const settingsOf = (values: string[], own: Partial<Settings> = {}): Settings =>
    withGiven(
      base,
      values.reduce(
        (chosen, value, k) => ({ ...chosen, ...settingsFor(axes[k].name, value, chosen.constants ?? base.constants) }),
        { optimizer, ...given, ...own },
      ),
    );
  const along = comparedAxis(axes);
  const cells = positions.map((position): Cell => {
    const values = position.map((at, k) => axes[k].values[at]);
    const first = position.reduce((index, at, k) => index * axes[k].values.length + (k === along ? 0 : at), 0);
    return { values, settings: settingsOf(values), baseline: against ? 0 : position[along] ? first : null };
  });
  return against ? [{ values: [], settings: settingsOf([], { method: against }), baseline: null }, ...cells] : cells;
}

const cellsBySweep = new WeakMap<Sweep, Cell[]>();

export function cellsOf(sweep: Sweep): Cell[] {
  const cells = cellsBySweep.get(sweep) ?? makeCells(sweep);
  cellsBySweep.set(sweep, cells);
  return cells;
}

export const configOf = ({ problem, data, reference }: Sweep, { settings }: Cell, seed: number): RunConfig => ({
  problem,
  settings: { ...settings, seed: settings.seed + seed },
  changes: [],
  ...(data && { data }),
  ...(reference && { reference }),
});

export interface Shard {
  index: number;
  count: number;
}

/** Seed after seed, so that every cell has a result early. A shard has its share of each cell. */
export function trialsOf(sweep: Sweep, { index, count }: Shard = { index: 1, count: 1 }): Trial[] {
  const cells = [...cellsOf(sweep).keys()];
  const all = Array.from({ length: sweep.seeds }, (_, seed) => cells.map((cell) => ({ cell, seed }))).flat();
  return all.filter(({ cell, seed }) => (cell * sweep.seeds + seed + 1 - index) % count === 0);
}

export const trialKey = ({ cell, seed }: Trial): string => `${cell}/${seed}`;

/** A run that several lists have counts once, as the last of them has it. */
export const joinRuns = (...lists: Finished[][]): Finished[] => [
  ...new Map(lists.flat().map((run) => [trialKey(run), run])).values(),
];

/** With the default for each setting that has no effect, so that settings which give the same run are equal. */
export const effective = (settings: Settings): Settings => ({
  ...settings,
  ...Object.fromEntries(
    SETTING_NAMES.filter((name) => !appliesTo(name, settings)).map((name) => [name, DEFAULTS[name]]),
  ),
});

export function effectiveKey(settings: Settings): string {
  const kept = effective(settings);
  return SETTING_NAMES.flatMap((name) => {
    const text = settingToText(kept[name]);
    if (!SETTINGS[name].added) return [text];
    return text === settingToText(DEFAULTS[name]) ? [] : [`${name}=${text}`];
  }).join(' ');
}

const firstConfigs = (sweep: Sweep): RunConfig[] => cellsOf(sweep).map((cell) => configOf(sweep, cell, 0));

/** Why the errors of this sweep's runs are not shown or compared, or null. */
export const whySweepUnscored = (sweep: Sweep): string | null => whyUnscored(firstConfigs(sweep));

/** For a new sweep. */
export function checkSweep(sweep: Sweep): void {
  checkSavedSweep(sweep);
  const conflict = constantsConflict(firstConfigs(sweep));
  if (conflict) throw new InputError(`${conflict} Sweep each value with a file of its own, or leave the file out.`);
}

/** Refuses what would fail part of the way through, or would only repeat one run. */
export function checkSavedSweep(sweep: Sweep): void {
  const { axes, seeds, against } = sweep;
  if (axes.length > 2) throw new InputError(`A sweep varies one or two settings, not ${axes.length}.`);
  if (axes.length === 2 && axes[0].name === axes[1].name) throw new InputError(`${axes[0].name} is varied twice.`);
  if (!Number.isInteger(seeds) || seeds < 1 || seeds > MAX_SEEDS)
    throw new InputError(`A sweep has 1 to ${MAX_SEEDS} seeds, not ${seeds}.`);
  const count = seeds * (axes.reduce((cells, { values }) => cells * values.length, 1) + (against ? 1 : 0));
  if (count > MAX_TRIALS) throw new InputError(`This sweep has ${count} runs, and the limit is ${MAX_TRIALS}.`);

  const cells = cellsOf(sweep);
  parseSetting('seed', cells[0].settings.seed + seeds - 1);
  firstConfigs(sweep).forEach(checkConfig);
  for (const { name } of axes) {
    const varied = cells.filter(({ values }) => values.length > 0).map(({ settings }) => settings);
    const isIdle = name === 'labels' && sweep.data;
    if (isIdle) throw new InputError(`Varying ${name} has no effect, since the labelled samples come from a file.`);
    if (varied.some((settings) => appliesTo(settingOf(name), settings))) continue;
    const { method, optimizer } = varied[0];
    throw new InputError(`Varying ${name} has no effect with the method ${method} and the optimiser ${optimizer}.`);
  }
}
