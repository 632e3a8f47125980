/** The sweep on show. It has a store of its own, since it loads late and goes on while the playground is in use. */
import { create } from 'zustand';
import type { Measure } from '../../sweep/statistics';
import type { Finished, Sweep } from '../../sweep/sweep';
import type { SweepProgress } from '../../worker/sweep/runner';

export interface SweepState {
  sweep: Sweep | null;
  /** It may hold seeds beyond the sweep's, from a longer sweep of the same kind. */
  finished: Finished[];
  status: 'idle' | 'running' | 'paused';
  progress: SweepProgress | null;
  /** Null takes the leading one. */
  measure: Measure | null;
}

export const useSweep = create<SweepState>(() => ({
  sweep: null,
  finished: [],
  status: 'idle',
  progress: null,
  measure: null,
}));

export const ownRuns = ({ sweep, finished }: Pick<SweepState, 'sweep' | 'finished'>): Finished[] =>
  finished.filter(({ seed }) => seed < (sweep?.seeds ?? 0));
