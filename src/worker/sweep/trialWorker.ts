/** What does a sweep's runs, one at a time, on an engine of its own. */
import type { Engine } from '../../engine/contract';
import { type Outcome, trial } from '../../sweep/trial';
import type { Run } from '../../train/run';
import type { RunConfig } from '../../train/state';
import { spentShare } from '../../train/stopping';
import { PauseController } from '../pauseController';

/** A worker as it looks from either side of a worker's boundary. */
export type TrialPort = Pick<TrialWorker, keyof TrialWorker>;

export class TrialWorker {
  private readonly controller = new PauseController();
  private trial?: AsyncGenerator<string, Outcome>;
  private current: Run | null = null;

  constructor(private readonly engine: () => Promise<Engine>) {}

  async start(config: RunConfig, from?: string): Promise<void> {
    const { yieldControl, now } = this.controller;
    this.trial = trial(await this.engine(), config, { yieldControl, now, from, watch: (run) => (this.current = run) });
  }

  /** Trains until the next checkpoint, which is a text, or to the outcome. */
  async next(): Promise<string | Outcome> {
    const { done, value } = await (this.trial as AsyncGenerator<string, Outcome>).next();
    if (done) this.current = null;
    return value;
  }

  async pause(isPaused: boolean): Promise<void> {
    this.controller.hold('pause', isPaused);
  }

  /** How much of its budget the run in progress has used. */
  async share(): Promise<number> {
    const { current } = this;
    return current ? spentShare(current.settings, current.iteration, current.seconds) : 0;
  }
}
