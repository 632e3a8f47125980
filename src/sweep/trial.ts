/** One run of a sweep, from start to end. */
import { mean } from 'd3-array';
import type { Engine } from '../engine/contract';
import { Evaluator } from '../train/evaluator';
import { type Result, resultOf } from '../train/result';
import { nextMark, Run, type Timing } from '../train/run';
import type { RunConfig } from '../train/state';

export interface Outcome extends Result {
  /** The geometric mean, over the iterations, of the loss over the lowest loss so far. 1 is a loss that only falls. */
  fluctuation: number;
  /** The equation's last ρ; null unless it has PW. */
  rho: number | null;
  /** At each of `marks` that the run reached, and at its end. The loss is a geometric mean since the mark before. */
  curves: { loss: number[]; nrmse: number[] };
}

/** The first iterations at which every run's error is measured. */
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

async function outcomeOf(run: Run, timing: Timing): Promise<Outcome> {
  const fluctuation = new Fluctuation();
  const curves: Outcome['curves'] = { loss: [], nrmse: [] };
  let rho: number | null = null;
  for await (const { series } of run.train()) {
    const logs = Array.from(series.loss, Math.log).filter(Number.isFinite);
    if (logs.length === 0) continue;
    rho = series['rho.0']?.at(-1) ?? null;
    for (const value of logs) fluctuation.add(value);
    curves.loss.push(rounded(Math.exp(mean(logs) ?? NaN)));
    const score = await run.score();
    if (score) curves.nrmse.push(rounded(score.nrmse));
    await timing.yieldControl?.();
  }
  return { ...(await resultOf(run)), fluctuation: fluctuation.value, rho, curves };
}

/** `watch` is handed the run, to read its progress from. */
export async function runTrial(
  engine: Engine,
  config: RunConfig,
  timing: Timing = {},
  watch?: (run: Run) => void,
): Promise<Outcome> {
  const evaluator = new Evaluator(engine);
  const run = await Run.open(engine, evaluator, config, timing);
  try {
    watch?.(run);
    return await outcomeOf(run, timing);
  } finally {
    run.dispose();
    evaluator.dispose();
  }
}
