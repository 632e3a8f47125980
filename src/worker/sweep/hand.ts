/** What does a sweep's runs, one at a time, on an engine of its own. */
import type { Engine } from '../../engine/contract';
import { type Outcome, runTrial } from '../../sweep/trial';
import type { RunConfig } from '../../train/state';
import { spentShare } from '../../train/stopping';
import type { Trainer } from '../../train/trainer';
import { Gate } from '../gate';

/** A hand as it looks from either side of a worker's boundary. */
export type HandPort = Pick<Hand, keyof Hand>;

export class Hand {
  private readonly gate = new Gate();
  private trainer: Trainer | null = null;

  constructor(private readonly engine: () => Promise<Engine>) {}

  async run(config: RunConfig): Promise<Outcome> {
    const { yieldControl, now } = this.gate;
    try {
      return await runTrial(await this.engine(), config, { yieldControl, now }, (trainer) => (this.trainer = trainer));
    } finally {
      this.trainer = null;
    }
  }

  async hold(held: boolean): Promise<void> {
    this.gate.hold('pause', held);
  }

  /** How much of its budget the run in hand has used. */
  async share(): Promise<number> {
    const { trainer } = this;
    return trainer ? spentShare(trainer.settings, trainer.iteration, trainer.seconds) : 0;
  }
}
