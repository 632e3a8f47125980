/** Does the runs that a sweep still lacks. Trials that would give the same numbers, such as plain training at each q, run once. */
import { group as groupTrials } from 'd3-array';
import { cellsOf, effectiveKey, type Finished, configOf, type Sweep, type Trial, trialKey } from '../../sweep/sweep';
import { type Checkpoints, Pool, type PoolProgress, type TrialWorkers } from './pool';

export interface SweepProgress extends Pick<PoolProgress, 'secondsLeft'> {
  /** From 0 to 1, with the runs that were finished before. */
  share: number;
}

export class SweepRunner {
  readonly pool: Pool;
  /** For each of the pool's runs, the trials that it stands for. */
  private readonly jobs: Trial[][] = [];
  /** Trials that need no run, since an equal one has finished. */
  private readonly copies: Finished[] = [];
  private readonly total: number;

  constructor(sweep: Sweep, wanted: Trial[], finished: Finished[], checkpoints?: Checkpoints) {
    const cells = cellsOf(sweep);
    const keys = cells.map(({ settings }) => effectiveKey(settings));
    const keyOf = ({ cell, seed }: Trial): string => `${seed} ${keys[cell]}`;
    const known = new Map(finished.map((run) => [keyOf(run), run.outcome]));
    const have = new Set(finished.map(trialKey));
    const groups = [...groupTrials(wanted, keyOf).values()];
    for (const group of groups) {
      const outcome = known.get(keyOf(group[0]));
      if (!outcome) this.jobs.push(group);
      else
        this.copies.push(
          ...group.filter((trial) => !have.has(trialKey(trial))).map((trial) => ({ ...trial, outcome })),
        );
    }
    this.total = groups.length;
    this.pool = new Pool(
      this.jobs.map(([{ cell, seed }]) => configOf(sweep, cells[cell], seed)),
      checkpoints,
    );
  }

  run(workers: TrialWorkers, onFinish: (runs: Finished[]) => void): Promise<void> {
    if (this.copies.length > 0) onFinish(this.copies);
    return this.pool.run(workers, (job, outcome) => onFinish(this.jobs[job].map((trial) => ({ ...trial, outcome }))));
  }

  async progress(): Promise<SweepProgress> {
    const { done, secondsLeft } = await this.pool.progress();
    return { share: (this.total - this.jobs.length + done) / this.total || 0, secondsLeft };
  }
}
