/** What `run` is asked to do: a problem or a saved run, with the flags applied. */
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { NAMED_PROBLEMS } from '../problem/builtin';
import { parseProblem } from '../problem/parse';
import { InputError, type Problem } from '../problem/problem';
import { checksumOfSamples } from '../formats/checksum';
import { readSamples } from '../formats/csv';
import { hasEffect } from '../experiment/effect';
import { defaultPreset, type Preset, presetSettings, withGiven } from '../experiment/presets';
import { readRunFile } from '../formats/runFile';
import { checkConfig } from '../train/refusals';
import { type RunSource, type SavedRun, withReference } from '../train/run';
import { sameValue, settingToText } from '../experiment/validate';
import {
  appliesTo,
  MAX_STEPS,
  SETTING_NAMES,
  type SettingName,
  SETTINGS,
  type Settings,
  usesLabels,
} from '../train/settings';
import { type RunConfig, SAMPLE_ROLES, settingsAt } from '../train/state';
import { readCsv } from './csv';
import { readFile } from './files';
import { flagOf, givenSettings, type RunFlags } from './options';

export interface RunRequest {
  config: RunConfig;
  /** The saved run, as it was read. */
  saved?: SavedRun;
  /** What to open: `config`, or the saved run with any new reference. */
  source: RunSource;
  /** Live settings to change in it. */
  changes: Partial<Settings>;
  /** The files that were read, but for a saved run, which may be replaced by its continuation. */
  inputs: string[];
  warnings: string[];
}

/** The settings that the flags ask for. A budget that is given alone lifts the other. */
function wantedSettings(flags: RunFlags): Partial<Settings> {
  const given = givenSettings(flags);
  if (given.steps !== undefined) return { seconds: null, ...given };
  return typeof given.seconds === 'number' ? { steps: MAX_STEPS, ...given } : given;
}

/** What a new run or sweep starts from, and what the flags ask of it. */
export function startOf(
  problem: string,
  flags: RunFlags,
): { preset: Preset; base: Settings; given: Partial<Settings> } {
  const preset = flags.preset ?? defaultPreset(problem);
  const base = presetSettings(problem, preset);
  const method = flags.data !== undefined && !usesLabels(base) ? 'pinn+data' : base.method;
  return { preset, base: { ...base, method }, given: wantedSettings(flags) };
}

function freshConfig(problem: string, flags: RunFlags): RunConfig {
  const { base, given } = startOf(problem, flags);
  return { problem, settings: withGiven(base, given), changes: [] };
}

function changesTo({ config, checkpoint }: SavedRun, flags: RunFlags): Partial<Settings> {
  const restart =
    'Only live settings, such as --steps and --rate, can change in a saved run; start a new run for this.';
  for (const flag of ['preset', 'data'] as const) {
    if (flags[flag] !== undefined) throw new InputError(`--${flag} cannot be given on resuming. ${restart}`);
  }
  const current = settingsAt(config, checkpoint.iteration);
  const wanted = { ...current, ...wantedSettings(flags) };
  const changed = SETTING_NAMES.filter((name) => !sameValue(current[name], wanted[name]));
  const fixed = changed.find((name) => !SETTINGS[name].live);
  if (fixed) throw new InputError(`The saved run has ${flagOf(fixed)} ${settingToText(current[fixed])}. ${restart}`);
  return Object.fromEntries(changed.map((name) => [name, wanted[name]]));
}

/** A problem's text, or what `readSaved` makes of JSON. A file is told by its content, and a known name comes before a file's. */
export function load<Saved>(
  source: string,
  readSaved: (text: string) => Saved,
): { origin: string | Saved; inputs: string[] } {
  if (Object.hasOwn(NAMED_PROBLEMS, source)) return { origin: NAMED_PROBLEMS[source], inputs: [] };
  if (!existsSync(source))
    throw new InputError(
      `"${source}" is neither a file nor a built-in problem (${Object.keys(NAMED_PROBLEMS).join(', ')}).`,
    );
  return readFile(source, (text) => {
    if (/\.json$/i.test(source) || text.trimStart().startsWith('{')) return { origin: readSaved(text), inputs: [] };
    parseProblem(text);
    return { origin: text, inputs: [source] };
  });
}

/** A warning for each flag that has no effect on any of these. */
export function idleFlags(all: RunConfig[], flags: RunFlags): string[] {
  const given = SETTING_NAMES.filter((name) => flags[name] !== undefined);
  const idle = given.filter((name) => !all.some((config) => hasEffect(name, config)));
  const [{ method, optimizer }] = all.map(({ settings }) => settings);
  const withMethod = `with the method ${method} and the optimiser ${optimizer}`;
  const causeOf = (name: SettingName): string =>
    all.some(({ settings }) => appliesTo(name, settings))
      ? 'with this problem, its data and the other settings'
      : withMethod;
  const isDataIdle = flags.data !== undefined && !all.some(({ settings }) => usesLabels(settings));
  return [
    ...idle.map((name) => `${flagOf(name)} has no effect ${causeOf(name)}.`),
    ...(isDataIdle ? [`--data has no effect ${withMethod}.`] : []),
  ];
}

/** The files of `--data` and `--reference`, whose paths join `inputs`. */
export function ownSamples(problem: Problem, flags: RunFlags, inputs: string[]): Pick<RunConfig, 'data' | 'reference'> {
  const samples: Pick<RunConfig, 'data' | 'reference'> = {};
  for (const role of SAMPLE_ROLES) {
    const [path, columns] = [flags[role], flags[`${role}Columns`]];
    if (path === undefined && columns !== undefined) throw new InputError(`--${role}-columns needs --${role}.`);
    if (path === undefined) continue;
    samples[role] = { file: basename(path), ...readCsv(path, problem, readSamples, `--${role}-columns`, columns) };
    inputs.push(path);
  }
  return samples;
}

/** So that a refusal names the file. */
function readCheckedRun(text: string): SavedRun {
  const saved = readRunFile(text);
  checkConfig(saved.config);
  return saved;
}

export function requestedRun(source: string, flags: RunFlags): RunRequest {
  const { origin, inputs } = load(source, readCheckedRun);
  const saved = typeof origin === 'string' ? undefined : origin;
  const start = typeof origin === 'string' ? freshConfig(origin, flags) : origin.config;
  const changes = saved ? changesTo(saved, flags) : {};
  const config = { ...start, ...ownSamples(parseProblem(start.problem, start.settings.constants), flags, inputs) };
  const [was, is] = [start, config].map(({ reference }) => reference && checksumOfSamples(reference));
  const resumed = saved && (was === is ? saved : withReference(saved, config.reference));
  return {
    config,
    saved,
    source: resumed ?? config,
    changes,
    inputs,
    warnings: idleFlags([{ ...config, settings: { ...config.settings, ...changes } }], flags),
  };
}
