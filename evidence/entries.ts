/** Runs as the entries of a table, each with the link that sets it up again. */
import type { Entry } from '../src/app/results/findings';
import { writeContents } from '../src/formats/link';
import { ratioText } from '../src/sweep/report';
import { compare, type Comparison, type Measure } from '../src/sweep/statistics';
import { cellsOf, type Finished } from '../src/sweep/sweep';
import { writeSweepLink } from '../src/sweep/sweepLink';
import type { Method } from '../src/train/methods';
import type { SweepResult } from './gather';

export const small = (value: number): string => value.toExponential(1).replace('e+', 'e');
export const whole = (value: number): string => Math.round(value).toLocaleString('en');

export const listed = (names: string[]): string => new Intl.ListFormat('en-GB').format(names);

const indexOf = ({ sweep }: SweepResult, method: Method): number => sweep.axes[0].values.indexOf(method);

export const runsOf = (result: SweepResult, method: Method): Finished[] => result.runs[indexOf(result, method)];

/** A sweep of these methods alone, of which the first is the baseline. */
export const sweepLink = (
  { sweep }: SweepResult,
  methods: Method[],
  measure: Measure,
): Pick<Entry, 'link' | 'measure'> => ({
  link: writeSweepLink({ ...sweep, axes: [{ name: 'method', values: [...new Set(methods)] }] }),
  measure,
});

export function runLink(result: SweepResult, method: Method): string {
  const { problem, preset } = result.sweep;
  const shared = cellsOf(result.sweep)[indexOf(result, method)].settings;
  return writeContents({ problem, preset, shared, runs: [{ settings: {}, changes: [] }], engine: 'auto' });
}

export function compareMethods(result: SweepResult, contender: Method, baseline: Method, measure: Measure): Comparison {
  const comparison = compare(runsOf(result, contender), runsOf(result, baseline), measure);
  if (!comparison) throw new Error(`${result.name} has no pair of ${contender} and ${baseline}.`);
  return comparison;
}

/** A verdict is named only where it is clear, so that those stand out. */
export const clear = ({ verdict }: Comparison): Pick<Entry, 'verdict'> =>
  verdict === 'no clear difference' ? {} : { verdict };

export function comparisonEntry(result: SweepResult, contender: Method, baseline: Method, measure: Measure): Entry {
  const comparison = compareMethods(result, contender, baseline, measure);
  return { text: ratioText(comparison), ...clear(comparison), ...sweepLink(result, [baseline, contender], measure) };
}
