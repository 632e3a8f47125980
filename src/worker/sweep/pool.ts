/** Shares runs among workers. The page and the command line differ only in how they start a worker. */
import { effectiveKey } from '../../sweep/sweep';
import type { Outcome } from '../../sweep/trial';
import type { RunConfig } from '../../train/state';
import type { Connection } from '../connect';
import { Aborted, PauseController, isAborted } from '../pauseController';
import type { TrialPort } from './trialWorker';

export interface TrialWorkers {
  /** How many runs the engine can do at once. */
  most: number;
  /** One of `count`. */
  start(count: number): Connection<TrialPort>;
}

/** Where one sweep's runs in progress are kept, by a key for each. A failure to keep one must not throw. */
export interface Checkpoints {
  read(key: string): Promise<string | undefined>;
  /** An empty text removes it. */
  write(key: string, text: string): void;
}

export interface PoolProgress {
  /** How many runs are done, with those in progress counted in part. */
  done: number;
  /** Null until there is a pace to go by. */
  secondsLeft: number | null;
}

export class Pool {
  private readonly clock = new PauseController();
  private workers: Connection<TrialPort>[] = [];
  private started = 0;
  private done = 0;
  private startedAt = 0;

  constructor(
    private readonly configs: RunConfig[],
    private readonly checkpoints?: Checkpoints,
  ) {}

  /** Resolves when every run has finished or the pool is cancelled. If one fails, the others are ended too. */
  async run({ most, start }: TrialWorkers, onFinish: (index: number, outcome: Outcome) => void): Promise<void> {
    const count = Math.min(most, this.configs.length - this.started);
    this.workers = Array.from({ length: count }, () => start(count));
    this.startedAt = this.clock.now();
    const work = async ({ remote }: Connection<TrialPort>): Promise<void> => {
      while (this.started < this.configs.length) {
        const index = this.started++;
        const key = effectiveKey(this.configs[index].settings);
        let checkpoint = await this.checkpoints?.read(key);
        await remote.start(this.configs[index], checkpoint);
        let reached = await remote.next();
        for (; typeof reached === 'string'; reached = await remote.next())
          this.checkpoints?.write(key, (checkpoint = reached));
        this.done++;
        onFinish(index, reached);
        if (checkpoint) this.checkpoints?.write(key, '');
      }
    };
    try {
      await Promise.all(this.workers.map(work));
    } catch (error) {
      if (!isAborted(error)) throw error;
    } finally {
      this.cancel();
    }
  }

  /** A paused run goes on from where it is, and the pause does not count among its seconds. */
  pause(isPaused: boolean): void {
    this.clock.hold('pause', isPaused);
    void Promise.allSettled(this.workers.map(({ remote }) => remote.pause(isPaused)));
  }

  /** The runs in progress end, and keep only their last checkpoints. */
  cancel(): void {
    this.started = this.configs.length;
    for (const worker of this.workers) worker.end(new Aborted());
  }

  async progress(): Promise<PoolProgress> {
    const shares = await Promise.all(this.workers.map(({ remote }) => remote.share().catch(() => 0)));
    const total = this.configs.length;
    const done = Math.min(
      total,
      shares.reduce((sum, share) => sum + share, this.done),
    );
    const seconds = (this.clock.now() - this.startedAt) / 1000;
    return { done, secondsLeft: done > 0 && seconds > 1 ? (seconds * (total - done)) / done : null };
  }
}
