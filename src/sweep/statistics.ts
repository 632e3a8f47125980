/**
 * Runs of two cells are paired by seed. The ratio is the geometric mean of the pairs' ratios, with Student's 95%
 * interval on their logarithms. No run is dropped: one that missed the stop level counts at its budget, and one that
 * diverged counts as ten times the worst that did not.
 */
import { deviation, max, mean, median } from 'd3-array';
import jStat from 'jstat';
import type { Finished } from './sweep';
import type { Outcome } from './trial';

// prettier-ignore
export const MEASURES = {
  nrmse: 'NRMSE', loss: 'Loss', maxError: 'Maximum error', maxResidual: 'Maximum residual',
  iterations: 'Iterations', seconds: 'Seconds', fluctuation: 'Fluctuation',
} as const;
export type Measure = keyof typeof MEASURES;

export type Verdict = 'better' | 'worse' | 'no clear difference';

export interface Comparison {
  pairs: number;
  /** Contender over baseline. Lower is better for every measure. */
  ratio: number;
  /** Null for a single pair. */
  interval: [low: number, high: number] | null;
  verdict: Verdict;
}

const DIVERGENCE_PENALTY = 10;
const SMALLEST = 1e-30;

/** The 97.5% point of Student's t. */
export const studentT = (nu: number): number => jStat.studentt.inv(0.975, nu);

const hasDiverged = ({ stop }: Outcome): boolean => stop === 'diverged';

/** Reads a measure from any of these runs. NaN where it does not exist, as an error without a reference. */
function readerFor(measure: Measure, runs: Finished[]): (run: Finished) => number {
  const sound = runs.filter(({ outcome }) => !hasDiverged(outcome));
  const worst = max(sound, ({ outcome }) => outcome[measure]) ?? (sound.length === 0 ? 1 : NaN);
  return ({ outcome }) =>
    Math.max(SMALLEST, hasDiverged(outcome) ? DIVERGENCE_PENALTY * worst : (outcome[measure] ?? NaN));
}

/** Null if no seed has the measure in both. */
export function compare(contender: Finished[], baseline: Finished[], measure: Measure): Comparison | null {
  const read = readerFor(measure, [...contender, ...baseline]);
  const partners = new Map(baseline.map((run) => [run.seed, read(run)]));
  const logs = contender.map((run) => Math.log(read(run) / (partners.get(run.seed) ?? NaN))).filter(Number.isFinite);
  const [centre, spread] = [mean(logs), deviation(logs)];
  if (centre === undefined) return null;
  const pairs = logs.length;
  const ratio = Math.exp(centre);
  if (spread === undefined) return { pairs, ratio, interval: null, verdict: 'no clear difference' };
  const margin = Math.exp((studentT(pairs - 1) * spread) / Math.sqrt(pairs));
  const [low, high] = [ratio / margin, ratio * margin];
  return {
    pairs,
    ratio,
    interval: [low, high],
    verdict: high < 1 ? 'better' : low > 1 ? 'worse' : 'no clear difference',
  };
}

/** A diverged run ranks last, so the median is infinite once half have diverged. */
export function medianOf(runs: Finished[], measure: Measure): number | null {
  const middle = median(runs, ({ outcome }) => (hasDiverged(outcome) ? Number.MAX_VALUE : outcome[measure]));
  return middle === undefined ? null : middle >= Number.MAX_VALUE / 2 ? Infinity : middle;
}

export interface Tally {
  runs: number;
  diverged: number;
  /** Those that used up their budget without reaching the stop level, if there is one. */
  missed: number;
}

export const tallyOf = (runs: Finished[], stopLoss: number | null): Tally => ({
  runs: runs.length,
  diverged: runs.filter(({ outcome }) => hasDiverged(outcome)).length,
  missed: stopLoss === null ? 0 : runs.filter(({ outcome }) => ['steps', 'seconds'].includes(outcome.stop)).length,
});

/** The runs of each cell, in order of seed. */
export function byCell(finished: Finished[], cells: number): Finished[][] {
  const runs = Array.from({ length: cells }, (): Finished[] => []);
  for (const run of finished.toSorted((a, b) => a.seed - b.seed)) runs[run.cell].push(run);
  return runs;
}
