/** A sweep's runs, summed up by cell, in the words and columns that the page and the command line share. */
import { quantile, sort } from 'd3-array';
import { titleOf } from '../problem/builtin';
import { writeCsv } from '../formats/csv';
import { constantOf } from './axis';
import { byCell, compare, type Comparison, type Measure, medianOf, type Tally, tallyOf } from './statistics';
import { type Cell, cellsOf, type Finished, type Sweep, whySweepUnscored } from './sweep';
import { marks, type Outcome } from './trial';

export interface Row extends Cell {
  index: number;
  runs: Finished[];
  tally: Tally;
  /** With its baseline; null for a baseline, and until a seed has finished in both. */
  comparison(measure: Measure): Comparison | null;
}

const NO_ERRORS = { nrmse: null, nrmseByField: {}, maxError: null };

/** Without errors that would mislead. A file keeps them as they were written. */
export const reported = (sweep: Sweep, finished: Finished[]): Finished[] =>
  whySweepUnscored(sweep)
    ? finished.map((run) => ({
        ...run,
        outcome: { ...run.outcome, ...NO_ERRORS, curves: { ...run.outcome.curves, nrmse: [] } },
      }))
    : finished;

export function rowsOf(sweep: Sweep, finished: Finished[]): Row[] {
  const cells = cellsOf(sweep);
  const runs = byCell(reported(sweep, finished), cells.length);
  return cells.map((cell, index) => ({
    ...cell,
    index,
    runs: runs[index],
    tally: tallyOf(runs[index], cell.settings.stopLoss),
    comparison: (measure) => (cell.baseline === null ? null : compare(runs[index], runs[cell.baseline], measure)),
  }));
}

export const axisTitle = (name: string): string => constantOf(name) ?? name;

/** "Burgers by method and width". */
export const sweepTitle = ({ problem, axes }: Sweep): string =>
  `${titleOf(problem)} by ${axes.map(({ name }) => axisTitle(name)).join(' and ') || 'seed'}`;

/** "pinn+pw, width 32". */
export const cellName = ({ axes }: Sweep, { values, settings }: Cell): string =>
  values.map((value, k) => (axes[k].name === 'method' ? value : `${axisTitle(axes[k].name)} ${value}`)).join(', ') ||
  settings.method;

/** The run whose measure is the median, or the better of the two in the middle. One that diverged ranks last. */
export function medianRun(runs: Finished[], measure: Measure): Finished | undefined {
  const ranked = sort(runs, (run) => medianOf([run], measure) ?? Infinity);
  return ranked[(ranked.length - 1) >> 1];
}

/** The error if there is a reference, and otherwise the loss. */
export const leadingMeasure = (finished: Finished[]): Measure =>
  finished.length === 0 || finished.some(({ outcome }) => outcome.nrmse !== null) ? 'nrmse' : 'loss';

/** Two digits, and more where those would hide which side of 1 a ratio is on. */
function factor(ratio: number): string {
  const digits = [2, 3, 4].find((count) => Number(ratio.toPrecision(count)) !== 1) ?? 1;
  const rounded = Number(ratio.toPrecision(ratio > 1 && ratio < 2 ? Math.max(3, digits) : digits));
  return rounded < 1e-3 || rounded >= 1e4 ? rounded.toExponential().replace('e+', 'e') : String(rounded);
}

/** "0.42× (0.3 to 0.6)". */
export const ratioText = ({ ratio, interval }: Comparison): string =>
  `${factor(ratio)}× (${interval ? interval.map(factor).join(' to ') : 'one seed'})`;

/** "1 diverged, 2 missed the level", or nothing. */
export const failuresText = ({ diverged, missed }: Tally): string =>
  [diverged > 0 && `${diverged} diverged`, missed > 0 && `${missed} missed the level`].filter(Boolean).join(', ');

export function durationText(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export interface Band {
  iteration: number[];
  /** The 10%, 50% and 90% points over the seeds. */
  low: number[];
  median: number[];
  high: number[];
}

/** A run that has stopped holds its last value, so that the band is always over every seed. */
export function bandOf(runs: Finished[], series: keyof Outcome['curves']): Band {
  const curves = runs.map(({ outcome }) => outcome.curves[series]).filter(({ length }) => length > 0);
  const end = Math.max(0, ...runs.map(({ outcome }) => outcome.iterations));
  const iteration = marks(Math.max(0, ...curves.map(({ length }) => length))).map((mark) => Math.min(mark, end));
  const at = (share: number): number[] =>
    iteration.map((_, k) => quantile(curves, share, (curve) => curve[Math.min(k, curve.length - 1)]) ?? NaN);
  return { iteration, low: at(0.1), median: at(0.5), high: at(0.9) };
}

// prettier-ignore
const CSV_FIELDS = [
  'method', 'optimizer', 'engine', 'seed', 'stop', 'iterations', 'seconds', 'loss', 'nrmse', 'maxError', 'maxResidual', 'fluctuation',
] as const;

/** A row for each run. */
export function sweepCsv(sweep: Sweep, finished: Finished[]): string {
  const runs = rowsOf(sweep, finished).flatMap(({ values, runs }) => runs.map(({ outcome }) => ({ values, outcome })));
  const column = (of: (run: (typeof runs)[number]) => number | string | null): (number | string)[] =>
    runs.map((run) => of(run) ?? NaN);
  const named = (key: 'nrmseByField' | 'found', prefix: string): [string, (number | string)[]][] =>
    Object.keys(runs[0]?.outcome[key] ?? {}).map((name) => [
      prefix + name,
      column(({ outcome }) => outcome[key][name]),
    ]);
  const numeric = (text = ''): number | string => (text !== '' && Number.isFinite(Number(text)) ? Number(text) : text);
  const table = new Map([
    ...sweep.axes.map(({ name }, k) => [name, column(({ values }) => numeric(values[k]))] as const),
    ...CSV_FIELDS.map((name) => [name, column(({ outcome }) => outcome[name])] as const),
    ...named('nrmseByField', 'nrmse.'),
    ...named('found', 'found.'),
  ]);
  return writeCsv([...table.keys()], [...table.values()]);
}
