/** The CSV files in the editor, and what they give for a problem. */
import { type Experiment, problemOf } from '../../experiment/experiment';
import { checksumOfSamples } from '../../formats/checksum';
import { readSamples, type Reading, writeCsv } from '../../formats/csv';
import type { ChosenColumns } from '../../formats/csvHeader';
import { about, InputError, type Problem } from '../../problem/problem';
import { type OwnSamples, SAMPLE_ROLES, type SampleRole } from '../../train/state';

export interface DataFile {
  /** Unknown for the data of some saved runs. */
  name?: string;
  /** Kept as text, since the columns that it needs change with the problem. Null while a link waits for the file. */
  text: string | null;
  columns: ChosenColumns;
  /** Null until the user says, where that is in doubt. */
  role: SampleRole | null;
  /** Where it is not for all of them. */
  runs?: number[];
  /** Of the samples that the link's sender had. */
  checksum?: number;
  /** Whether it came with the running experiment. */
  inUse?: boolean;
}

export const nameOf = ({ name }: DataFile): string => name ?? 'The file in use';

const readings = new WeakMap<DataFile, { key: string; reading: Reading<OwnSamples> | InputError }>();

const keyOf = ({ coordinates, shapes, unknowns }: Problem): string => JSON.stringify([coordinates, shapes, unknowns]);

export function filesOf(experiment: Experiment): DataFile[] {
  const { configs, missing = [] } = experiment;
  const problem = problemOf(experiment);
  const header = [...problem.coordinates.map(({ name }) => name), ...problem.unknowns];
  const some = (runs: number[]): number[] | undefined => (runs.length < configs.length ? runs : undefined);
  const present = SAMPLE_ROLES.flatMap((role) => {
    const checksums = configs.map((config) => config[role] && checksumOfSamples(config[role]));
    return configs.flatMap(({ [role]: samples }, run): DataFile[] => {
      const runs = [...configs.keys()].filter((other) => checksums[other] === checksums[run]);
      if (!samples || runs[0] !== run) return [];
      const text = writeCsv(header, [...samples.points.coordinates, ...samples.values]);
      const file = { name: samples.file, text, columns: {}, role, runs: some(runs), inUse: true };
      readings.set(file, { key: keyOf(problem), reading: { read: samples, skipped: [] } });
      return [file];
    });
  });
  const awaited = missing.map(({ file, role, runs, checksum }): DataFile => {
    return { name: file, text: null, columns: {}, role, runs: some(runs), checksum, inUse: true };
  });
  return [...present, ...awaited];
}

function read(file: DataFile, problem: Problem): Reading<OwnSamples> | InputError {
  const { name, text, columns } = file;
  if (text === null) return new InputError(`The link could not hold ${nameOf(file)}. Add that file to train.`);
  try {
    const { read: samples, skipped } = about(nameOf(file), () => readSamples(text, problem, columns));
    return { read: name === undefined ? samples : { ...samples, file: name }, skipped };
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** A large file takes a second to read, so it is read again only if what it must fit has changed. */
export function readingOf(file: DataFile, problem: Problem): Reading<OwnSamples> | InputError {
  const known = readings.get(file);
  const reading = known?.key === keyOf(problem) ? known.reading : read(file, problem);
  readings.set(file, { key: keyOf(problem), reading });
  return reading;
}

/**
 * A file takes the place of one with its name, or else of one that a link waits for. Beside labelled samples, another
 * could be their correction or a reference, so its role is left to the user.
 */
export function withFile(files: DataFile[], name: string, text: string): DataFile[] {
  const namesakes = files.filter((file) => file.name === name);
  const replaced = namesakes.length > 0 ? namesakes : files.filter((file) => file.text === null).slice(0, 1);
  if (replaced.length > 0)
    return files.map((file) => (replaced.includes(file) ? { ...file, name, text, inUse: false } : file));
  return [...files, { name, text, columns: {}, role: files.some(({ role }) => role === 'data') ? null : 'data' }];
}

/** A file that has the role takes this one's in exchange, or gives way if this one had none. */
export function withRole(files: DataFile[], chosen: DataFile, role: SampleRole): DataFile[] {
  if (chosen.role === role) return files;
  return files.flatMap((file) => {
    if (file === chosen) return { ...file, role };
    if (file.role !== role) return file;
    return chosen.role ? { ...file, role: chosen.role } : [];
  });
}

/** Takes back the step from `before` to `after`. A file that has come since stays, without a role that is taken again. */
export function withRestored(before: DataFile[], after: DataFile[], now: DataFile[]): DataFile[] {
  const later = now.filter((file) => !after.includes(file));
  const kept = before.filter((file) => !later.some(({ name }) => name === file.name));
  return [
    ...kept,
    ...later.map((file) => (kept.some(({ role }) => role === file.role) ? { ...file, role: null } : file)),
  ];
}
