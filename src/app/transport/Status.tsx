import type { ReactNode } from 'react';
import { OPTIMIZERS } from '../../train/optimizers/table';
import { settingsShown } from '../compare/shown';
import { type State, useStore } from '../state/store';
import { count, ENGINE_NAMES, short } from '../ui/format';

function activity({ frame, requested, slow }: State): string {
  if (!frame || requested) return 'starting…';
  if (frame.runs.every(({ stop }) => stop)) return 'finished';
  if (!frame.playing) return 'paused';
  if (slow) return 'slow motion';
  const rate = Math.max(...frame.runs.map((run) => (run.stop ? 0 : run.iterationsPerSecond)));
  return `${rate >= 10 ? count(rate) : short(rate, 2)} iterations/s`;
}

/** Which optimiser is running, on which engine, and how fast. */
export function Status(): ReactNode {
  const optimizers = useStore((state) =>
    [...new Set(state.settings.map((_, run) => OPTIMIZERS[settingsShown(state, run).optimizer].label))].join(', '),
  );
  const engine = useStore((state) => state.frame?.engine.name);
  const playing = useStore((state) => state.frame?.playing);
  return (
    <p
      className={`status ${playing ? 'playing' : ''}`}
      data-testid="status"
      aria-description="The optimiser, the engine, and the speed of the fastest run in its own training time. Runs that share a processor take turns."
    >
      <b>
        {optimizers}
        {engine && ` on ${ENGINE_NAMES[engine]}`}
      </b>{' '}
      <span className="caption">{useStore(activity)}</span>
    </p>
  );
}
