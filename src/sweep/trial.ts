/** One run of a sweep, from start to end. Watching it changes none of its numbers. */
import type { Engine } from '../engine/contract';
import { Scorer } from '../train/metrics';
import { prepare } from '../train/setup';
import type { RunConfig } from '../train/state';
import { Trainer, type TrainerOptions } from '../train/trainer';
import { type Result, resultOf } from '../train/result';

export interface Outcome extends Result {
  /** The geometric mean, over the iterations, of the loss over the lowest loss so far. 1 is a loss that only falls. */
  fluctuation: number;
  /** The equation's last ρ; null unless it has PW. */
  rho: number | null;
  /** At each of `marks` that the run reached, and at its end. The loss is a geometric mean since the mark before. */
  curves: { loss: number[]; nrmse: number[] };
}

/** Every run is sampled at the same iterations, whatever its length, so that a median can be taken across runs. */
const nextMark = (iteration: number): number => iteration + Math.max(1, Math.round(iteration / 8));

export function marks(count: number): number[] {
  const found = [1];
  while (found.length < count) found.push(nextMark(found[found.length - 1]));
  return found.slice(0, count);
}

export class Fluctuation {
  private lowest = Infinity;
  private total = 0;
  private count = 0;

  add(logLoss: number): void {
    this.lowest = Math.min(this.lowest, logLoss);
    this.total += logLoss - this.lowest;
    this.count++;
  }

  get value(): number {
    return Math.exp(this.total / (this.count || 1));
  }
}

const rounded = (value: number): number => Number(value.toPrecision(4));

/** `watch` is handed the trainer, to read its progress from. */
export async function runTrial(
  engine: Engine,
  config: RunConfig,
  options: TrainerOptions = {},
  watch?: (trainer: Trainer) => void,
): Promise<Outcome> {
  const setup = prepare(config);
  const trainer = await Trainer.create(engine, setup, options);
  let scorer: Scorer | null = null;
  try {
    watch?.(trainer);
    scorer = await Scorer.create(engine, setup);
    const fluctuation = new Fluctuation();
    const curves: Outcome['curves'] = { loss: [], nrmse: [] };
    let rho: number | null = null;
    while (!trainer.stop) {
      const { series } = await trainer.advance(nextMark(trainer.iteration) - trainer.iteration);
      const logs = Array.from(series.loss, Math.log).filter(Number.isFinite);
      if (logs.length === 0) continue;
      rho = series['rho.0']?.at(-1) ?? null;
      for (const value of logs) fluctuation.add(value);
      curves.loss.push(rounded(Math.exp(logs.reduce((total, value) => total + value) / logs.length)));
      if (scorer) curves.nrmse.push(rounded((await scorer.score((await trainer.snapshot()).weights)).nrmse));
      await options.yieldControl?.();
    }
    return { ...(await resultOf(engine, setup, trainer)), fluctuation: fluctuation.value, rho, curves };
  } finally {
    scorer?.dispose();
    trainer.dispose();
  }
}
