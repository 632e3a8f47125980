/** A run's result, for people. */
import type { Result } from '../train/result';
import { columns } from './terminal';

export function summaryOf(result: Result): string {
  const figure = (value: number | null): string => value?.toExponential(3) ?? 'no reference';
  const fields = Object.entries(result.nrmseByField);
  const rows = [
    ['problem', result.problem],
    ['method', `${result.method} with ${result.optimizer} on ${result.engine}, seed ${result.seed}`],
    ['iterations', `${result.iterations} in ${result.seconds.toFixed(2)} s`],
    ['stop', result.stop],
    ['loss', figure(result.loss)],
    ['NRMSE', figure(result.nrmse)],
    ...(fields.length > 1 ? fields.map(([name, value]) => [`  of ${name}`, figure(value)]) : []),
    ...(result.maxError === null ? [] : [['max error', figure(result.maxError)]]),
    ['max residual', figure(result.maxResidual)],
    ...Object.entries(result.found).map(([name, value]) => [`found ${name}`, value.toPrecision(7)]),
  ];
  return columns(rows);
}
