import type { ReactNode } from 'react';
import { durationText } from '../../sweep/report';
import { cellsOf, type Sweep } from '../../sweep/sweep';
import { attempt } from '../state/store';
import { Button } from '../ui/Button';
import { count } from '../ui/format';
import { cancel, pause, run } from './actions';
import { useSweep } from './store';

export function Progress({ sweep, done }: { sweep: Sweep; done: number }): ReactNode {
  const status = useSweep((state) => state.status);
  const progress = useSweep((state) => state.progress);
  const total = cellsOf(sweep).length * sweep.seeds;
  const left = progress?.secondsLeft ? `about ${durationText(progress.secondsLeft)} left` : 'starting…';
  const state = { running: left, paused: 'paused', idle: done === total ? 'finished' : 'not running' }[status];
  return (
    <div className="row sweep-progress">
      {status === 'idle' && done < total && (
        <Button icon="play" className="primary" help="Does the runs that are missing." onClick={() => attempt(run)}>
          {done > 0 ? 'Go on' : 'Run'}
        </Button>
      )}
      {status !== 'idle' && (
        <>
          <Button
            icon={status === 'paused' ? 'play' : 'pause'}
            help="Holds the runs in hand where they are, or lets them go on."
            onClick={() => pause(status === 'running')}
          >
            {status === 'paused' ? 'Go on' : 'Pause'}
          </Button>
          <Button icon="close" help="Gives up the runs in hand, and keeps those that have finished." onClick={cancel}>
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
