import type { ReactNode } from 'react';
import { durationText } from '../../sweep/report';
import { cellsOf } from '../../sweep/sweep';
import { attempt } from '../state/store';
import { Button } from '../ui/Button';
import { count } from '../ui/format';
import type { OpenSweep } from './store';
import { cancel, pause, run } from './training';

export function Progress({
  open: { id, sweep, status, progress },
  done,
}: {
  open: OpenSweep;
  done: number;
}): ReactNode {
  const total = cellsOf(sweep).length * sweep.seeds;
  const left = progress?.secondsLeft ? `about ${durationText(progress.secondsLeft)} left` : 'starting…';
  const state = {
    running: left,
    waiting: 'waiting for another sweep',
    paused: 'paused',
    idle: done === total ? 'finished' : 'not running',
  }[status];
  return (
    <div className="row sweep-progress">
      {status === 'idle' && done < total && (
        <Button
          icon="play"
          className="primary"
          help="Does the runs that are missing."
          onClick={() => attempt(() => run(id))}
        >
          {done > 0 ? 'Go on' : 'Run'}
        </Button>
      )}
      {status !== 'idle' && (
        <>
          <Button
            icon={status === 'running' ? 'pause' : 'play'}
            help="Holds the runs in progress where they are, or lets them go on."
            onClick={({ detail }) => detail < 2 && pause(id, status === 'running')}
          >
            {status === 'running' ? 'Pause' : 'Go on'}
          </Button>
          <Button
            icon="close"
            help="Ends the runs in progress, and keeps those that have finished."
            onClick={() => cancel(id)}
          >
            Cancel
          </Button>
        </>
      )}
      <progress
        aria-label="Progress of the sweep"
        value={status === 'idle' ? done / total : (progress?.share ?? done / total)}
      />
      <span className="muted" data-testid="sweep-status">
        {count(done)} of {count(total)} runs, {state}
      </span>
    </div>
  );
}
