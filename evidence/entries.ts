/** Runs as the entries of a table, each with the link that sets it up again. */
import type { Entry } from '../src/app/results/findings';
import { writeContents } from '../src/formats/link';
import { ratioText } from '../src/sweep/report';
import { compare, type Comparison, type Measure } from '../src/sweep/statistics';
import { cellsOf, type Finished } from '../src/sweep/sweep';
import { writeSweepLink } from '../src/sweep/sweepLink';
import type { Method } from '../src/train/methods';
import type { Done } from './gather';

export const small = (value: number): string => value.toExponential(1).replace('e+', 'e');
export const whole = (value: number): string => Math.round(value).toLocaleString('en');

export const listed = (names: string[]): string => new Intl.ListFormat('en-GB').format(names);

const indexOf = ({ sweep }: Done, method: Method): number => sweep.axes[0].values.indexOf(method);

export const runsOf = (done: Done, method: Method): Finished[] => done.runs[indexOf(done, method)];

/** A sweep of these methods alone, of which the first is the baseline. */
export const sweepLink = ({ sweep }: Done, methods: Method[]): string =>
  writeSweepLink({ ...sweep, axes: [{ name: 'method', values: [...new Set(methods)] }] });

export function runLink(done: Done, method: Method): string {
  const { problem, preset } = done.sweep;
  const shared = cellsOf(done.sweep)[indexOf(done, method)].settings;
  return writeContents({ problem, preset, shared, runs: [{ settings: {}, changes: [] }], engine: 'auto' });
}

export function duel(done: Done, contender: Method, baseline: Method, measure: Measure): Comparison {
  const comparison = compare(runsOf(done, contender), runsOf(done, baseline), measure);
  if (!comparison) throw new Error(`${done.name} has no pair of ${contender} and ${baseline}.`);
  return comparison;
}

/** A verdict is named only where it is clear, so that those stand out. */
export const clear = ({ verdict }: Comparison): Pick<Entry, 'verdict'> =>
  verdict === 'no clear difference' ? {} : { verdict };

export function duelEntry(done: Done, contender: Method, baseline: Method, measure: Measure): Entry {
  const comparison = duel(done, contender, baseline, measure);
  return { text: ratioText(comparison), ...clear(comparison), link: sweepLink(done, [baseline, contender]) };
}
