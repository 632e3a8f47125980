/** The flags. Those of the settings come from their table. */
import { availableParallelism } from 'node:os';
import { Option } from 'commander';
import { type EngineName, ENGINES } from '../engine/contract';
import { InputError } from '../problem/problem';
import { type Preset, PRESETS } from '../experiment/presets';
import { DEFAULT_SEEDS, MAX_SEEDS, type Shard } from '../sweep/sweep';
import { describeRange, quote, settingFromText } from '../experiment/validate';
import { type Method, METHOD_NAMES } from '../train/methods';
import { type Range, SETTING_NAMES, type SettingName, SETTINGS, type Settings } from '../train/settings';
import { SAMPLE_ROLES } from '../train/state';

export interface EngineFlags {
  engine?: EngineName;
  threads: number;
}

export interface PredictFlags extends EngineFlags {
  columns?: string;
}

/** Settings stay as they were typed, because commander cannot hold the null that `none` means. */
export interface RunFlags extends EngineFlags, Partial<Record<SettingName, string | boolean>> {
  preset?: Preset;
  data?: string;
  reference?: string;
  dataColumns?: string;
  referenceColumns?: string;
  out?: string;
  json?: boolean;
}

export interface SweepFlags extends RunFlags {
  vary?: string[];
  seeds?: number;
  against?: Method;
  shard?: Shard;
  csv?: string;
}

const MAX_THREADS = 256;

const PLACEHOLDERS: Record<Range['kind'], string> = {
  integer: '<n>',
  number: '<x>',
  terms: '<list>',
  choice: '<name>',
  points: '<points>',
  constants: '<values>',
  switch: '',
};

export const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

export const wholeNumber =
  (flag: string, min: number, max: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InputError(`${flag} must be a whole number from ${min} to ${max}, not ${quote(text)}.`);
  };

function settingOptions(name: SettingName): Option[] {
  const { range, help, live } = SETTINGS[name];
  const flag = flagOf(name);
  const note = live ? ' May change on resuming.' : '';
  if (range.kind === 'switch')
    return [new Option(flag, help + note), new Option(`--no-${flag.slice(2)}`, `Turns ${flag} off.`)];
  const option = new Option(`${flag} ${PLACEHOLDERS[range.kind]}`, `${help} Takes ${describeRange(range)}.${note}`);
  if (name === 'constants') option.argParser((text, earlier?: string) => (earlier ? `${earlier},${text}` : text));
  return [option];
}

export const engineOptions = (): Option[] => [
  new Option('--engine <name>', 'What computes: cpu, unless a resumed run used another.').choices(ENGINES),
  new Option('--threads <n>', 'How many cores the cpu engine uses; the numbers do not depend on it.')
    .argParser(wholeNumber('--threads', 1, MAX_THREADS))
    .default(Math.min(availableParallelism(), MAX_THREADS), 'all'),
];

export const columnsOption = (flag: string, file: string): Option =>
  new Option(`${flag} <name=column,...>`, `Which column of ${file} is which, by number or heading: t=1,T=Temperature.`);

/** `own` are those of one command. */
const trainingOptions = (own: Option[]): Option[] => [
  new Option('--preset <name>', 'The settings to start from: quick for a built-in problem, else accurate.').choices(
    PRESETS,
  ),
  ...engineOptions(),
  new Option('--data <labelled.csv>', 'Your own labelled samples. The method is then pinn+data unless you choose one.'),
  new Option('--reference <solution.csv>', 'Your own solution to measure the error against.'),
  ...SAMPLE_ROLES.map((role) => columnsOption(`--${role}-columns`, `--${role}`)),
  ...own,
  ...SETTING_NAMES.flatMap((name) => {
    const { group } = SETTINGS[name];
    return settingOptions(name).map((option) => option.helpGroup(`${group[0].toUpperCase()}${group.slice(1)}:`));
  }),
];

export const runOptions = (): Option[] =>
  trainingOptions([
    new Option('--out <run.json>', 'Saves the run when it stops, diverges or is interrupted.'),
    new Option('--json', 'Prints the result as one line of JSON.'),
  ]);

/** Schedulers count their jobs from 0 or from 1, so 0/n is the same shard as n/n. */
function shardFrom(text: string): Shard {
  const [index, count] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (count >= 1 && index <= count) return { index: index || count, count };
  throw new InputError(`--shard must be i/n with i at most n, such as 2/8, not ${quote(text)}.`);
}

export const sweepOptions = (): Option[] =>
  trainingOptions([
    new Option(
      '--vary <name=values>',
      'A setting or constant, and a list (width=16,32) or a log range (rate=1e-4..1e-2:5). At most twice.',
    ).argParser((text, earlier: string[] = []) => [...earlier, text]),
    new Option('--seeds <n>', `How many seeds, counted from --seed; ${DEFAULT_SEEDS} by default.`).argParser(
      wholeNumber('--seeds', 1, MAX_SEEDS),
    ),
    new Option('--against <method>', 'Compares every cell with this method, instead of with the first value.').choices(
      METHOD_NAMES,
    ),
    new Option('--shard <i/n>', 'Does only share i of n, counted from 0 or from 1.').argParser(shardFrom),
    new Option(
      '--out <sweep.json>',
      'Saves each run as it finishes. If the file holds this sweep, it goes on from there.',
    ),
    new Option('--csv <runs.csv>', 'Writes a row for each run.'),
    new Option('--json', 'Prints a line of JSON for each run, instead of the table.'),
  ]);

/** The settings that the user gave. */
export const givenSettings = (flags: RunFlags): Partial<Settings> =>
  Object.fromEntries(
    SETTING_NAMES.filter((name) => flags[name] !== undefined).map((name) => [
      name,
      settingFromText(name, String(flags[name])),
    ]),
  );
