/** Gathers the rows that the device logs into columns. */
import type { Log } from './state';

const ADVERSARIAL_SERIES = ['discriminatorLoss', 'generatorLoss'];

/** The iterations that a device ran between two reads. */
export interface Submission {
  /** Row-major, a column for each name. */
  table: Float32Array;
  rows: number;
  firstIteration: number;
  seconds: [from: number, to: number];
  adversarial: boolean;
}

/** `units` has the unit of each series that the device logs, in their order. */
export function joinLog(units: ReadonlyMap<string, number>, submissions: readonly Submission[]): Log {
  const names = [...units.keys()];
  const length = submissions.reduce((total, { rows }) => total + rows, 0);
  const log: Log = {
    iteration: new Float64Array(length),
    seconds: new Float64Array(length),
    series: Object.fromEntries(names.map((name) => [name, new Float64Array(length)])),
  };
  let start = 0;
  for (const { table, rows, firstIteration, seconds, adversarial } of submissions) {
    for (let row = 0; row < rows; row++) {
      log.iteration[start + row] = firstIteration + row;
      log.seconds[start + row] = seconds[0] + ((seconds[1] - seconds[0]) * row) / rows;
    }
    [...units].forEach(([name, unit], k) => {
      const exists = adversarial || !ADVERSARIAL_SERIES.includes(name);
      for (let row = 0; row < rows; row++)
        log.series[name][start + row] = exists ? unit * table[row * names.length + k] : NaN;
    });
    start += rows;
  }
  return log;
}
