/** A sweep's results, for people and for scripts. */
import { cellName, leadingMeasure, failuresText, ratioText, type Row, rowsOf } from '../../sweep/report';
import { type Measure, MEASURES, medianOf } from '../../sweep/statistics';
import type { Cell, Finished, Sweep } from '../../sweep/sweep';
import { constantOf, settingOf } from '../../sweep/axis';
import { columns } from '../terminal';

export function lineOf({ axes }: Sweep, { settings }: Cell, { outcome }: Finished): string {
  const valueOf = (name: string): unknown => {
    const constant = constantOf(name);
    return constant === null ? settings[settingOf(name)] : settings.constants[constant];
  };
  const varied = axes.map(({ name }) => [name, valueOf(name)]);
  return JSON.stringify({ ...outcome, curves: undefined, varied: Object.fromEntries(varied) });
}

export function tableOf(sweep: Sweep, finished: Finished[]): string {
  const rows = rowsOf(sweep, finished);
  const hasLevel = rows.some(({ settings }) => settings.stopLoss !== null);
  const shown = [
    ...new Set<Measure>([leadingMeasure(rows.flatMap(({ runs }) => runs)), 'loss', 'iterations', 'seconds']),
  ];
  const compared =
    rows.length > 1 ? shown.filter((measure, k) => k === 0 || (measure === 'iterations' && hasLevel)) : [];
  const median = ({ runs }: Row, measure: Measure): string => {
    const value = medianOf(runs, measure);
    if (value === null || value === Infinity) return value ? 'diverged' : '';
    return measure === 'iterations'
      ? value.toFixed(0)
      : measure === 'seconds'
        ? value.toFixed(2)
        : value.toExponential(2);
  };
  const verdict = (row: Row, measure: Measure): string => {
    const comparison = row.comparison(measure);
    return comparison ? `${ratioText(comparison)} ${comparison.verdict}` : row.baseline === null ? 'baseline' : '';
  };
  return columns([
    [
      'Medians',
      'Runs',
      ...shown.map((measure) => MEASURES[measure]),
      ...compared.map((measure) => `${MEASURES[measure]} ratio (95%)`),
      '',
    ],
    ...rows.map((row) => [
      cellName(sweep, row),
      String(row.tally.runs),
      ...shown.map((measure) => median(row, measure)),
      ...compared.map((measure) => verdict(row, measure)),
      failuresText(row.tally),
    ]),
  ]);
}
