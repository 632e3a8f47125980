/** Which logged series the chart shows, and how each is withDashes from the others of its run. */
import type { Problem } from '../../problem/problem';
import type { Curve } from '../../train/history';
import type { RunFrame } from '../../worker/protocol';
import type { Interval } from '../plot/ranges';
import type { CurveOptions } from '../state/store';

export interface Series {
  /** In `RunFrame.curves`. */
  key: string;
  name: string;
  /** An SVG dash array; solid if absent. */
  dashes?: string;
}

export interface Pane {
  title: string;
  log: boolean;
  series: Series[];
}

const DASHES = [undefined, '6 3', '2 2', '8 3 2 3', '12 4', '2 6'];
const withDashes = (list: Series[]): Series[] =>
  list.map((series, index) => ({ ...series, dashes: DASHES[index % DASHES.length] }));

export function lossPane({ terms }: Problem, losses: CurveOptions['losses']): Pane {
  if (losses === 'total') return { title: 'Unweighted loss', log: true, series: [{ key: 'loss', name: 'loss' }] };
  if (losses === 'terms')
    return {
      title: 'Loss of each term',
      log: true,
      series: withDashes(terms.map(({ name }, term) => ({ key: `loss.${term}`, name }))),
    };
  const series = withDashes([
    { key: 'generatorLoss', name: 'L_G' },
    { key: 'discriminatorLoss', name: 'L_D' },
  ]);
  return { title: 'Adversarial losses', log: true, series };
}

export const ERROR_PANE: Pane = { title: 'Error (NRMSE)', log: true, series: [{ key: 'nrmse', name: 'NRMSE' }] };

export const foundSeries = ({ found }: Problem): Series[] =>
  withDashes(found.map(({ name }, index) => ({ key: `found.${index}`, name })));

/** Given the range of the values on show: a constant that crosses orders of magnitude needs a log scale. */
export const foundPane = (problem: Problem, [lowest, highest]: Interval): Pane => ({
  title: `Found: ${problem.found.map(({ name }) => name).join(', ')}`,
  log: lowest > 0 && highest > 30 * lowest,
  series: foundSeries(problem),
});

/** Any series by a name that a person can read. */
export function seriesName(problem: Problem, key: string): string {
  const [kind, index] = key.split('.');
  if (index === undefined) return key;
  return `${kind}: ${(kind === 'found' ? problem.found : problem.terms)[Number(index)]?.name}`;
}

/** A row is logged before each step, so the loss and the constants on the run's card are one point further on. */
export function curvesToNow({ curves, picture: { iteration, seconds, loss, found } }: RunFrame): Record<string, Curve> {
  const latest = { loss, ...Object.fromEntries(found.map((value, index) => [`found.${index}`, value])) };
  const extended = Object.entries(latest).flatMap(([key, value]): [string, Curve][] => {
    const curve = curves[key] ?? { iteration: [], seconds: [], values: [] };
    if (!Number.isFinite(value) || (curve.iteration.at(-1) ?? -1) >= iteration) return [];
    const longer = {
      iteration: Float64Array.of(...curve.iteration, iteration),
      seconds: Float64Array.of(...curve.seconds, seconds),
      values: Float64Array.of(...curve.values, value),
    };
    return [[key, longer]];
  });
  return { ...curves, ...Object.fromEntries(extended) };
}
