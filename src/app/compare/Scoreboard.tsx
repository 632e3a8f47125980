import type { ReactNode } from 'react';
import { fieldNames } from '../../problem/points';
import type { RunFrame } from '../../worker/protocol';
import { SettingControl } from '../settings/SettingControl';
import { fieldLabels } from '../state/slice';
import { useStore } from '../state/store';
import { Card } from '../ui/Card';
import { count, scientific } from '../ui/format';
import { RunName } from '../ui/RunName';
import { commonLevel, effortTo } from './level';

interface Column {
  title: string;
  help: string;
  of: (run: RunFrame, level: number) => number | undefined;
  write?: (value: number) => string;
  /** Whether the smallest is marked. */
  contested?: boolean;
}

const seconds = (value: number): string => value.toFixed(1);

const ERRORS: Column[] = [
  {
    title: 'Loss',
    help: 'The physics loss without point weights, so that it means the same in every run.',
    of: (run) => run.picture.loss,
    contested: true,
  },
  {
    title: 'NRMSE',
    help: 'The error relative to the size of the solution, on points never trained on.',
    of: (run) => run.picture.score?.nrmse,
    contested: true,
  },
  {
    title: 'Max error',
    help: 'The largest error at any test point.',
    of: (run) => run.picture.score?.maxError,
    contested: true,
  },
];

const EFFORTS: Column[] = [
  { title: 'Iterations', help: 'Iterations so far.', of: (run) => run.picture.iteration, write: count },
  { title: 'Seconds', help: "This run's own training time so far.", of: (run) => run.picture.seconds, write: seconds },
  {
    title: 'Iterations to level',
    help: 'Iterations until the loss first reached the level.',
    of: (run, level) => effortTo(run, level)?.iteration,
    write: count,
    contested: true,
  },
  {
    title: 'Seconds to level',
    help: 'Seconds until the loss first reached the level.',
    of: (run, level) => effortTo(run, level)?.seconds,
    write: seconds,
    contested: true,
  },
];

export const Scoreboard = (): ReactNode => (
  <Card
    title="Scoreboard"
    className="scoreboard"
    lead="One seed is an anecdote: another can move an error threefold. Run a sweep before you name a winner."
    tools={<SettingControl name="stopLoss" />}
  >
    <div className="scroller" tabIndex={0} role="group" aria-label="Scores">
      <Scores />
    </div>
  </Card>
);

function Scores(): ReactNode {
  const frame = useStore((state) => state.frame);
  const problem = useStore((state) => state.problem);
  const runs = frame?.runs ?? [];
  const settings = useStore((state) => state.settings);
  const common = commonLevel(runs);
  const levelOf = (run: RunFrame): number => settings[runs.indexOf(run)].stopLoss ?? common;
  const fields = fieldLabels(problem);
  const names = fieldNames(problem);
  const byField = (fields.length > 1 ? fields : []).map((field, index): Column => ({
    title: `NRMSE of ${field}`,
    help: `The relative error of ${field} alone.`,
    of: (run) => run.picture.score?.nrmseByField[names[index]],
    contested: true,
  }));
  const columns = [...ERRORS, ...byField, ...EFFORTS];
  const cell = ({ title, of, write = scientific, contested }: Column, run: RunFrame): ReactNode => {
    const value = of(run, levelOf(run));
    const rivals = runs.filter((other) => other !== run).map((other) => of(other, levelOf(other)) ?? Infinity);
    const best = contested && value !== undefined && rivals.length > 0 && rivals.every((rival) => !(rival <= value));
    return (
      <td key={title} className={best ? 'best' : ''}>
        {value === undefined ? '–' : write(value)}
      </td>
    );
  };
  return (
    <table>
      {Number.isFinite(common) && settings.some(({ stopLoss }) => stopLoss === null) && (
        <caption className="caption">
          With no stop level, the level is the lowest loss that every run has reached: {scientific(common)}.
        </caption>
      )}
      <thead>
        <tr>
          <th scope="col">Run</th>
          {columns.map(({ title, help }) => (
            <th key={title} scope="col" aria-description={help}>
              {title}
            </th>
          ))}
          <th scope="col">State</th>
        </tr>
      </thead>
      <tbody>
        {runs.map((run, index) => (
          <tr key={index}>
            <th scope="row">
              <RunName run={index} />
            </th>
            {columns.map((column) => cell(column, run))}
            <td className={run.stop?.reason === 'diverged' ? 'diverged' : 'muted'}>
              {run.stop?.message ?? (frame?.playing ? 'Training' : 'Paused')}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
