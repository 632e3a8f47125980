/** The sweeps that this tab has open. They have a store of their own, since they load late and train in any view. */
import { create } from 'zustand';
import type { EngineName } from '../../engine/contract';
import type { Finished, Sweep } from '../../sweep/sweep';
import { type LinkedSweep, writeSweepLink } from '../../sweep/sweepLink';
import type { SweepProgress } from '../../worker/sweep/runner';
import type { Form } from './form';

/** All that decides a sweep's numbers. Its link, its save and the form each hold the whole of it. */
export interface Definition {
  sweep: Sweep;
  engine: EngineName;
}

export interface OpenSweep extends Definition {
  id: string;
  /** It may hold more seeds than the sweep asks for. */
  finished: Finished[];
  /** One sweep trains at a time, and those that were started before it wait. */
  status: 'idle' | 'running' | 'waiting' | 'paused';
  progress: SweepProgress | null;
}

export interface SweepState {
  open: Record<string, OpenSweep>;
  /** The ids of the user's sweep that is on show, and of that of a lesson's step. */
  own: string | null;
  ofLesson: string | null;
  /** In place of `own`: a link that waits for files, or why it cannot be read. */
  unopened: LinkedSweep | Error | null;
  /** Null until it is changed from the sweep on show. */
  form: Form | null;
}

export const useSweeps = create<SweepState>(() => ({
  open: {},
  own: null,
  ofLesson: null,
  unopened: null,
  form: null,
}));

export const useShown = (whose: 'own' | 'ofLesson'): OpenSweep | null =>
  useSweeps((state) => state.open[state[whose] ?? ''] ?? null);

export const sweepWith = (id: string): OpenSweep => useSweeps.getState().open[id];

export const updateSweep = (id: string, change: Partial<OpenSweep>): void =>
  useSweeps.setState(({ open }) => ({ open: { ...open, [id]: { ...open[id], ...change } } }));

export const linkOf = ({ sweep, engine }: Definition): string => writeSweepLink(sweep, engine);

export const runsAskedFor = ({ sweep, finished }: Pick<OpenSweep, 'sweep' | 'finished'>): Finished[] =>
  finished.filter(({ seed }) => seed < sweep.seeds);

export function waitsForFile(): boolean {
  const { unopened } = useSweeps.getState();
  return unopened !== null && 'missing' in unopened;
}
