/** One run of a sweep, from start to end. */
import type { Engine } from '../engine/contract';
import { Evaluator } from '../train/evaluator';
import { type Result, resultOf } from '../train/result';
import { CHECKPOINT_SECONDS, markAfter, Run, type Timing } from '../train/run';
import type { RunConfig } from '../train/state';
import { readTrialCheckpoint, type TrialProgress, writeTrialCheckpoint } from './trialCheckpoint';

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
  while (found.length < count) found.push(markAfter(found[found.length - 1]));
  return found.slice(0, count);
}

export const NO_PROGRESS: TrialProgress = {
  lowest: Infinity,
  excess: 0,
  count: 0,
  sinceMark: [0, 0],
  rho: null,
  curves: { loss: [], nrmse: [] },
};

export function addLosses(progress: TrialProgress, losses: ArrayLike<number>): void {
  for (const value of Array.from(losses, Math.log).filter(Number.isFinite)) {
    progress.lowest = Math.min(progress.lowest, value);
    progress.excess += value - progress.lowest;
    progress.count++;
    progress.sinceMark[0] += value;
    progress.sinceMark[1]++;
  }
}

export const fluctuationOf = ({ excess, count }: TrialProgress): number => Math.exp(excess / (count || 1));

const rounded = (value: number): number => Number(value.toPrecision(4));

async function closeMark(progress: TrialProgress, run: Run): Promise<void> {
  const [total, count] = progress.sinceMark;
  if (count === 0) return;
  progress.sinceMark = [0, 0];
  progress.curves.loss.push(rounded(Math.exp(total / count)));
  const score = await run.score();
  if (score) progress.curves.nrmse.push(rounded(score.nrmse));
}

export interface TrialOptions extends Timing {
  /** A checkpoint of this very run. One that cannot be read only costs the time to get there again. */
  from?: string;
  /** Is handed the run, to read its progress from. */
  watch?: (run: Run) => void;
}

/** Yields the text of a checkpoint now and then, if the run is long, and returns its outcome. */
export async function* trial(
  engine: Engine,
  config: RunConfig,
  { from, watch, ...timing }: TrialOptions = {},
): AsyncGenerator<string, Outcome> {
  const resumed = from === undefined ? null : readTrialCheckpoint(from);
  const progress = resumed?.progress ?? structuredClone(NO_PROGRESS);
  const evaluator = new Evaluator(engine);
  const run = await Run.open(engine, evaluator, resumed?.run ?? config, timing);
  try {
    watch?.(run);
    let savedAt = run.seconds;
    for await (const { series } of run.train(Infinity, CHECKPOINT_SECONDS / 4)) {
      addLosses(progress, series.loss);
      if (series.loss.some(Number.isFinite)) progress.rho = series['rho.0']?.at(-1) ?? null;
      if (run.stop || markAfter(run.iteration - 1) === run.iteration) await closeMark(progress, run);
      await timing.yieldControl?.();
      if (run.stop || run.seconds - savedAt < CHECKPOINT_SECONDS) continue;
      savedAt = run.seconds;
      yield writeTrialCheckpoint({ run: await run.save(), progress });
    }
    return {
      ...(await resultOf(run)),
      fluctuation: fluctuationOf(progress),
      rho: progress.rho,
      curves: progress.curves,
    };
  } finally {
    run.dispose();
    evaluator.dispose();
  }
}
