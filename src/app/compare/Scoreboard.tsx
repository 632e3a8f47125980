import type { ReactNode } from 'react';
import { fieldNames } from '../../problem/points';
import type { RunFrame } from '../../worker/protocol';
import { SettingControl } from '../settings/SettingControl';
import { fieldLabels } from '../state/slice';
import { useStore } from '../state/store';
import { Card } from '../ui/Card';
import { count, scientific } from '../ui/format';
import { RunName } from '../ui/RunName';
import { commonLevel, effortTo, type Reading } from './level';
import { settingsShown, stopShown } from './shown';

interface Column {
  title: string;
  help: string;
  of: (run: RunFrame, effort?: Reading) => number | undefined;
  write?: (value: number) => string;
  /** Whether the smallest is marked. */
  ranked?: boolean;
}

const seconds = (value: number): string => value.toFixed(1);

const ERRORS: Column[] = [
  {
    title: 'Loss',
    help: 'The physics loss with its term weights λ and without point weights.',
    of: (run) => run.picture.loss,
    ranked: true,
  },
  {
    title: 'NRMSE',
    help: 'The error relative to the size of the solution, on points never trained on.',
    of: (run) => run.picture.score?.nrmse,
    ranked: true,
  },
  {
    title: 'Max error',
    help: 'The largest error at any test point.',
    of: (run) => run.picture.score?.maxError,
    ranked: true,
  },
];

const EFFORTS: Column[] = [
  { title: 'Iterations', help: 'Iterations so far.', of: (run) => run.picture.iteration, write: count },
  { title: 'Seconds', help: "This run's own training time so far.", of: (run) => run.picture.seconds, write: seconds },
  {
    title: 'Iterations to level',
    help: 'Iterations until the loss first reached the level.',
    of: (_, effort) => effort?.iteration,
    write: count,
    ranked: true,
  },
  {
    title: 'Seconds to level',
    help: 'Seconds until the loss first reached the level.',
    of: (_, effort) => effort?.seconds,
    write: seconds,
    ranked: true,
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
  // Efforts can only be compared at one level.
  const stopLevel = useStore((state) => {
    const levels = new Set(state.settings.map((_, run) => settingsShown(state, run).stopLoss));
    return levels.size === 1 ? [...levels][0] : null;
  });
  const level = stopLevel ?? commonLevel(runs);
  const efforts = runs.map((run) => (level === undefined ? undefined : effortTo(run, level)));
  const fields = fieldLabels(problem);
  const names = fieldNames(problem);
  const byField = (fields.length > 1 ? fields : []).map((field, index): Column => ({
    title: `NRMSE of ${field}`,
    help: `The relative error of ${field} alone.`,
    of: (run) => run.picture.score?.nrmseByField[names[index]],
    ranked: true,
  }));
  const columns = [...ERRORS, ...byField, ...EFFORTS];
  const cell = ({ title, of, write = scientific, ranked }: Column, run: number): ReactNode => {
    const values = runs.map((each, index) => of(each, efforts[index]));
    const value = values[run];
    const others = values.toSpliced(run, 1).map((other) => other ?? Infinity);
    const best =
      ranked &&
      value !== undefined &&
      Number.isFinite(value) &&
      others.length > 0 &&
      others.every((other) => !(other <= value));
    return (
      <td key={title} className={best ? 'best' : ''}>
        {value === undefined ? '–' : write(value)}
      </td>
    );
  };
  return (
    <table>
      {stopLevel === null && level !== undefined && (
        <caption className="caption">
          With no stop level in common, the level is the lowest loss that every run has reached: {scientific(level)}.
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
            {columns.map((column) => cell(column, index))}
            <td className={stopShown(run)?.reason === 'diverged' ? 'diverged' : 'muted'}>
              {stopShown(run)?.message ??
                (frame?.playing || run.picture.iteration < run.iteration ? 'Training' : 'Paused')}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
