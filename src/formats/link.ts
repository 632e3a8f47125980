/**
 * An experiment as a URL query. `width=32` is shared, `2.width=32` belongs to run 2, and `2.rate@500=1e-4` changes in
 * mid-run. A written link starts with its version and owes nothing to presets or defaults; a typed one has no version
 * and starts from a preset.
 */
import { ENGINES } from '../engine/contract';
import { builtinName, NAMED_PROBLEMS } from '../problem/builtin';
import { parseProblem } from '../problem/parse';
import { InputError } from '../problem/problem';
import { DEFAULTS, SETTING_NAMES, type SettingName, type Settings } from '../train/settings';
import { type Experiment, MAX_RUNS, varying } from '../experiment/experiment';
import { defaultPreset, openingRuns, PRESETS, presetSettings, withGiven } from '../experiment/presets';
import { parseChange, quote, sameValue, settingFromText, settingName, settingToText } from '../experiment/validate';
import type { Change } from '../train/state';
import { type LinkedSamples, readLinkedSamples, samplePairs, SAMPLES_KEY } from './linkSamples';

const VERSION = 1;

/** An experiment as a link spells it: what its runs share, and how each differs. */
export interface LinkContents extends Pick<Experiment, 'preset' | 'engine'>, Partial<LinkedSamples> {
  problem: string;
  shared: Settings;
  runs: { settings: Partial<Settings>; changes: Change[] }[];
}

/** What a link of version 1 means by a setting that it leaves out. Part of the format: never retune these. */
// prettier-ignore
const OMITTED: Partial<Settings> = {
  method: 'pinn', seed: 0, activation: 'tanh', scaling: true, sampling: 'latin-hypercube', resampleEvery: 0, batch: 256,
  decay: 1, lambda: [1], weighting: 'pw', weightedTerms: 'both', labels: 10, labelPoints: null, labelNoise: 0,
  dataWeight: 1, discriminatorDepth: 2, discriminatorWidth: 20, generatorRate: 1e-3, discriminatorRate: null,
  adversarialFrom: 0, adversarialUntil: null, seconds: null, stopLoss: null, stopWhenEasy: false, constants: {},
  architecture: 'mlp',
};

const HEADER_KEYS = ['v', 'problem', 'pde', 'preset', 'engine', 'runs'];
export const PAGE_KEYS = ['embed', 'hide', 'theme', 'paused', 'view', 'lesson', 'step', 'tried', 'measure'];
export const SWEEP_KEYS = ['vary', 'seeds', 'against'];
/** What mail and social sites append. */
const TRACKING_KEY = /^(utm_\w+|fbclid|gclid)$/;
const SETTING_KEY = /^(?:(\d+)\.)?(.*?)(?:@(\d{1,9}))?$/s;

/** Leaves the marks that keep a list readable, and escapes those at which a chat program would end the link. */
const escape = (text: string): string =>
  new URLSearchParams({ text })
    .toString()
    .slice('text='.length)
    .replace(/%(2C|3B|3D)/g, decodeURIComponent);

/** A query reads the + of pinn+pw or 1e+21 as a space. */
export const withPluses = (text: string): string => text.replace(/(?<=pinn|\de) (?=\w)/gi, '+');

export const pairOf = (key: string, text: string): string => `${key}=${escape(text).replaceAll('%2B', '+')}`;

/** `more` are further pairs. */
export function writeContents(contents: LinkContents, more: string[] = []): string {
  const { problem, preset, shared, runs, engine, samples = [], missing = [] } = contents;
  const name = builtinName(problem);
  const pair = (key: string, value: Settings[SettingName]): string => pairOf(key, settingToText(value));
  const needed = SETTING_NAMES.filter((key) => OMITTED[key] === undefined || !sameValue(OMITTED[key], shared[key]));
  return [
    `v=${VERSION}`,
    name === null ? `pde=${escape(problem)}` : `problem=${name}`,
    `preset=${preset}`,
    ...(engine === 'auto' ? [] : [`engine=${engine}`]),
    ...needed.map((key) => pair(key, shared[key])),
    ...runs.flatMap(({ settings, changes }, run) => [
      ...Object.entries(settings).map(([key, value]) => pair(`${run + 1}.${key}`, value)),
      ...changes.map(({ iteration, setting, value }) => pair(`${run + 1}.${setting}@${iteration}`, value)),
    ]),
    ...samplePairs({ samples, missing }).map(([key, text]) => `${key}=${escape(text)}`),
    ...more,
    // Last, so that its absence shows that the link was cut short.
    `runs=${runs.length}`,
  ].join('&');
}

export function writeLink({ configs, preset, engine, missing }: Experiment): string {
  const [{ problem, settings: shared }] = configs;
  const own = varying(configs.map(({ settings }) => settings));
  const runs = configs.map(({ settings, changes }) => ({
    settings: Object.fromEntries(own.map((name) => [name, settings[name]])),
    changes,
  }));
  return writeContents({ problem, preset, engine, shared, runs, samples: configs, missing });
}

function choice<T extends string>(query: URLSearchParams, key: string, choices: readonly T[]): T | undefined {
  const text = query.get(key);
  if (text === null) return undefined;
  const chosen = choices.find((entry) => entry === text.trim().toLowerCase());
  if (chosen !== undefined) return chosen;
  throw new InputError(`"${key}" must be one of ${choices.join(', ')}, not ${quote(text)}.`);
}

function readProblem(query: URLSearchParams): string {
  const names = Object.keys(NAMED_PROBLEMS);
  const text = query.get('pde');
  if (text === null) return NAMED_PROBLEMS[choice(query, 'problem', names) ?? names[0]];
  if (query.has('problem')) throw new InputError('It has both "problem" and "pde".');
  parseProblem(text);
  return text;
}

/** The settings that the link names: those that are shared, and those of each run that it mentions. */
export function readSettings(query: URLSearchParams): { shared: Partial<Settings>; runs: LinkContents['runs'] } {
  const shared: Partial<Settings> = {};
  const runs: LinkContents['runs'] = [];
  for (const [key, text] of query) {
    if (PAGE_KEYS.includes(key) || SWEEP_KEYS.includes(key) || TRACKING_KEY.test(key)) continue;
    const [, run, given, iteration] = SETTING_KEY.exec(key) ?? [];
    if (iteration === undefined && new Set(query.getAll(key)).size > 1) {
      throw new InputError(`It gives ${quote(key)} twice, with different values.`);
    }
    if (HEADER_KEYS.includes(key) || SAMPLES_KEY.test(key)) continue;
    const name = settingName(given);
    const value = settingFromText(name, withPluses(text));
    if (run === undefined && iteration === undefined) {
      Object.assign(shared, { [name]: value });
      continue;
    }
    const index = Number(run) - 1;
    if (!(index >= 0 && index < MAX_RUNS)) throw new InputError(`${quote(key)} must name a run from 1 to ${MAX_RUNS}.`);
    runs[index] ??= { settings: {}, changes: [] };
    if (iteration === undefined) Object.assign(runs[index].settings, { [name]: value });
    else runs[index].changes.push(parseChange(Number(iteration), name, value));
  }
  for (const run of runs) run?.changes.sort((a, b) => a.iteration - b.iteration);
  return { shared, runs };
}

/** A problem's opening runs, less what the link sets for all of them, and less the runs that this makes the same. */
function remainingRuns(opening: Partial<Settings>[], shared: Partial<Settings>): LinkContents['runs'] {
  const all = opening.map((settings) => Object.entries(settings).filter(([name]) => !(name in shared)));
  const distinct = new Map(all.map((entries) => [JSON.stringify(entries), entries]));
  return [...distinct.values()].map((entries) => ({ settings: Object.fromEntries(entries), changes: [] }));
}

export function readContents(query: URLSearchParams): Required<LinkContents> {
  if (Number(query.get('v')) > VERSION) {
    throw new InputError(`It has version ${query.get('v')}, from a newer release. This one reads version ${VERSION}.`);
  }
  const isWritten = choice(query, 'v', [String(VERSION)]) !== undefined;
  if (isWritten && !query.get('runs')) throw new InputError('It is cut short: a whole link ends with "runs=".');

  const problem = readProblem(query);
  const preset = choice(query, 'preset', PRESETS) ?? defaultPreset(problem);
  const engine = choice(query, 'engine', ['auto', ...ENGINES] as const) ?? 'auto';
  const { shared, runs: named } = readSettings(query);
  const counts = Array.from({ length: MAX_RUNS }, (_, run) => String(run + 1));
  const count = Number(choice(query, 'runs', counts) ?? named.length);
  if (named.length > count) throw new InputError(`It has settings for run ${named.length}, but runs=${count}.`);
  const runs =
    count > 0
      ? Array.from({ length: count }, (_, run) => named[run] ?? { settings: {}, changes: [] })
      : remainingRuns(openingRuns(problem, preset), shared);
  const stray = [...query.keys()].find((key) => Number(SAMPLES_KEY.exec(key)?.[1]) > runs.length);
  if (stray) throw new InputError(`It has ${quote(stray)}, but only ${runs.length} runs.`);
  const all = isWritten ? { ...DEFAULTS, ...OMITTED, ...shared } : withGiven(presetSettings(problem, preset), shared);
  const samples = readLinkedSamples((key) => query.get(key), parseProblem(problem), runs.length);
  return { problem, preset, engine, shared: all, runs, ...samples };
}

export const isSweepLink = (query: string): boolean => SWEEP_KEYS.some((key) => new URLSearchParams(query).has(key));

/** `query` is a URL's query or hash without its first character. */
export function openLink<T>(query: string, read: (query: URLSearchParams) => T): T {
  try {
    return read(new URLSearchParams(query));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`The link cannot be opened. ${error.message}`) : error;
  }
}

/** An empty query gives the opening experiment. */
export function readLink(query: string): Experiment {
  const { problem, preset, engine, shared, runs, samples, missing } = openLink(query, readContents);
  const configs = runs.map(({ settings, changes }, run) => ({
    problem,
    settings: { ...shared, ...settings },
    changes,
    ...samples[run],
  }));
  return { configs, preset, engine, ...(missing.length > 0 && { missing }) };
}
