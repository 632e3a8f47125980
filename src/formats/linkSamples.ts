/**
 * The user's own samples in a link. `data=0,90;60,74.6` holds a few, a row of coordinates and unknowns for each. For
 * many, `data.checksum` stands in their place, and whoever opens the link is asked for the file that `data.file` names.
 */
import { groups, range } from 'd3-array';
import type { MissingFile } from '../experiment/experiment';
import { numberFrom } from '../experiment/validate';
import { pointsFromRows } from '../problem/points';
import { InputError, type Problem } from '../problem/problem';
import { type OwnSamples, type RunConfig, SAMPLE_ROLES, type SampleRole } from '../train/state';
import { checksumOfSamples } from './checksum';

/** Keeps a link short enough for mail and chat. */
export const MAX_SAMPLE_CHARACTERS = 6000;

export const SAMPLES_KEY = /^(?:([1-6])\.)?(?:data|reference)(?:\.file|\.checksum)?$/;

export interface LinkedSamples {
  /** For each run. */
  samples: Pick<RunConfig, SampleRole>[];
  missing: MissingFile[];
}

function rowsText({ points, values }: OwnSamples): string | null {
  if (points.count > MAX_SAMPLE_CHARACTERS) return null;
  const columns = [...points.coordinates, ...values];
  const text = range(points.count)
    .map((n) => columns.map((column) => (Number.isNaN(column[n]) ? '' : column[n])))
    .join(';');
  return text.length <= MAX_SAMPLE_CHARACTERS ? text : null;
}

function pairsOf(key: string, own: OwnSamples | MissingFile | undefined): [string, string][] {
  if (!own) return [];
  const rows = 'points' in own ? rowsText(own) : null;
  const checksum = 'points' in own ? checksumOfSamples(own) : own.checksum;
  const name: [string, string][] = own.file ? [[`${key}.file`, own.file]] : [];
  return [...name, rows === null ? [`${key}.checksum`, String(checksum)] : [key, rows]];
}

/** Samples that every run has are written once. */
export const samplePairs = ({ samples, missing }: LinkedSamples): [key: string, text: string][] =>
  SAMPLE_ROLES.flatMap((role) => {
    const all = samples.map(
      (own, run) => own[role] ?? missing.find((file) => file.role === role && file.runs.includes(run)),
    );
    const isShared = new Set(all.map((own) => String(pairsOf(role, own)))).size === 1;
    return isShared ? pairsOf(role, all[0]) : all.flatMap((own, run) => pairsOf(`${run + 1}.${role}`, own));
  });

function readRows(key: string, text: string, { coordinates, unknowns }: Problem): OwnSamples {
  const names = [...coordinates.map(({ name }) => name), ...unknowns];
  const rows = text.split(';').map((row, n) => {
    const cells = row.split(',');
    const isRead = (cell: string, k: number): boolean =>
      Number.isFinite(numberFrom(cell)) || (cell === '' && k >= coordinates.length);
    if (cells.length === names.length && cells.every(isRead)) return cells.map(numberFrom);
    throw new InputError(`Row ${n + 1} of "${key}" must have a number for each of ${names.join(', ')}.`);
  });
  return {
    points: pointsFromRows(rows, coordinates.length),
    values: unknowns.map((_, k) => Float64Array.from(rows, (row) => row[coordinates.length + k])),
  };
}

export function readLinkedSamples(
  textOf: (key: string) => string | null,
  problem: Problem,
  runs: number,
): LinkedSamples {
  const samples: LinkedSamples['samples'] = range(runs).map(() => ({}));
  const missing: MissingFile[] = [];
  const isGiven = (key: string): boolean => ['', '.file', '.checksum'].some((part) => textOf(key + part) !== null);
  for (const role of SAMPLE_ROLES) {
    const keyOf = (run: number): string => (isGiven(`${run + 1}.${role}`) ? `${run + 1}.${role}` : role);
    for (const [key, users] of groups(range(runs), keyOf).filter(([key]) => isGiven(key))) {
      const [rows, file, checksum] = [key, `${key}.file`, `${key}.checksum`].map(textOf);
      const own = rows !== null && { ...readRows(key, rows, problem), ...(file !== null && { file }) };
      if (own) for (const run of users) samples[run][role] = own;
      else missing.push({ role, file: file ?? 'a CSV file', checksum: Number(checksum), runs: users });
    }
  }
  return { samples, missing };
}
