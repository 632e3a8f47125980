/** The benchmark's results as text. */
import type { Timing, Workload } from './workload';

export type Result = { name: string } & ((Timing & { dispatches?: number }) | { absent: string });

export interface Table {
  title: string;
  results: Result[];
}

/** Losses of float32 sums in different orders agree this closely, relatively. */
const AGREEMENT = 1e-3;

export const figure = (value: number): string =>
  Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 6 });

/** A row of a table for each result, each against the first. */
export function resultRows(results: Result[]): string[][] {
  const [first] = results;
  return results.map((result) => {
    if ('absent' in result) return [result.name, '', '', '', `not run: ${result.absent}`];
    const base = 'absent' in first ? result : first;
    const agrees = Math.abs(result.loss / base.loss - 1) <= AGREEMENT;
    return [
      result.name,
      figure(result.milliseconds),
      `${figure(result.milliseconds / base.milliseconds)}×`,
      String(result.dispatches ?? ''),
      `${result.loss.toExponential(4)}${agrees ? '' : ' DISAGREES'}`,
    ];
  });
}

export const RESULT_HEADER = ['Engine', 'ms a step', 'time ratio', 'dispatches', 'second loss'];

export const markdown = (header: string[], rows: string[][]): string =>
  [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

export const workloadTitle = ({ name, depth, width, points }: Workload): string =>
  `${name}: ${depth}×${width}, ${points.toLocaleString('en')} points`;

export const tableText = ({ title, results }: Table): string =>
  `### ${title}\n\n${markdown(RESULT_HEADER, resultRows(results))}`;
