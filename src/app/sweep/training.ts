/** Trains open sweeps, whichever is on show. The latest to be started has the cores, and the others wait for it. */
import { cellsOf, type Finished, joinRuns, trialsOf } from '../../sweep/sweep';
import { trialWorkersOn } from '../../worker/client';
import type { Checkpoints } from '../../worker/sweep/pool';
import { SweepRunner } from '../../worker/sweep/runner';
import { noteRunningSweeps } from '../state/address';
import { attempt, complain, messageOf } from '../state/store';
import { askToPersist, saver } from '../storage/saver';
import { checkpointOf, saveCheckpoint, saveSweep } from './storage';
import { linkOf, sweepWith, updateSweep } from './store';

/** The ids of lessons' sweeps start with this. They are not stored, and do not go on after a reload. */
export const OF_LESSON = 'lesson ';

const isOwn = (id: string): boolean => !id.startsWith(OF_LESSON);

export const keep = saver('The sweep', 'Export it to keep it.');

const checkpointsOf = (id: string): Checkpoints => ({
  read: (key) => (async () => checkpointOf(id, key))().catch(() => undefined),
  write: (key, text) => keep(() => saveCheckpoint(id, key, text)),
});

interface Job {
  id: string;
  runner: SweepRunner;
  isPaused: boolean;
}

let jobs: Job[] = [];

function schedule(next: Job[]): void {
  jobs = next;
  const wanted = jobs.filter(({ isPaused }) => !isPaused);
  for (const job of jobs) {
    const isRunning = job === wanted.at(-1);
    job.runner.pool.pause(!isRunning);
    updateSweep(job.id, { status: isRunning ? 'running' : job.isPaused ? 'paused' : 'waiting' });
  }
  noteRunningSweeps(wanted.filter(({ id }) => isOwn(id)).map(({ id }) => linkOf(sweepWith(id))));
}

const jobOf = (id: string): Job | undefined => jobs.find((job) => job.id === id);

export function pause(id: string, isPaused: boolean): void {
  const job = jobOf(id);
  if (job) schedule([...jobs.filter((other) => other !== job), Object.assign(job, { isPaused })]);
}

export function cancel(id: string): void {
  const job = jobOf(id);
  if (!job) return;
  job.runner.pool.cancel();
  updateSweep(id, { status: 'idle', progress: null });
  schedule(jobs.filter((other) => other !== job));
}

/** Does the runs that are missing. */
export async function run(id: string): Promise<void> {
  if (jobOf(id)) return pause(id, false);
  const { sweep, engine, finished } = sweepWith(id);
  const checkpoints = isOwn(id) ? checkpointsOf(id) : undefined;
  const job = { id, runner: new SweepRunner(sweep, trialsOf(sweep), finished, checkpoints), isPaused: false };
  schedule([...jobs, job]);
  if (isOwn(id)) void askToPersist();
  // Short runs finish faster than a large table can be drawn, so they are shown a few times a second.
  const unshown: Finished[] = [];
  const showRuns = (): void => {
    if (unshown.length > 0) updateSweep(id, { finished: joinRuns(sweepWith(id).finished, unshown.splice(0)) });
  };
  const showProgress = async (): Promise<void> => {
    const progress = await job.runner.progress();
    showRuns();
    if (jobOf(id) === job) updateSweep(id, { progress });
  };
  const ticker = setInterval(() => attempt(showProgress), Math.max(300, 2 * cellsOf(sweep).length));
  try {
    await job.runner.run(trialWorkersOn(engine), (runs) => {
      unshown.push(...runs);
      if (isOwn(id)) keep(() => saveSweep(sweepWith(id), unshown.slice()));
    });
  } catch (error) {
    complain(`The sweep has stopped, and its finished runs are kept. ${messageOf(error)}`);
  } finally {
    clearInterval(ticker);
    showRuns();
    if (jobOf(id) === job) cancel(id);
  }
}
