/** Runs of the built-in problems, for the suites. */
import type { Engine } from '../src/engine/contract';
import { NAMED_PROBLEMS } from '../src/problem/builtin';
import { type Preset, presetSettings } from '../src/experiment/presets';
import { Scorer } from '../src/train/metrics';
import type { Settings } from '../src/train/settings';
import { prepare, type Setup } from '../src/train/setup';
import type { Score, Weights } from '../src/train/state';
import { Trainer } from '../src/train/trainer';

export function builtinSetup(name: string, preset: Preset, settings: Partial<Settings> = {}): Setup {
  const problem = NAMED_PROBLEMS[name];
  return prepare({ problem, changes: [], settings: { ...presetSettings(problem, preset), ...settings } });
}

/** For timing: nothing ends the run early. */
export const ENDLESS: Partial<Settings> = { steps: 5e6, stopLoss: null, seconds: null };

export async function elapsed(action: () => Promise<unknown> | unknown): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

export interface Outcome {
  error: number;
  seconds: number;
  /** From when the error stayed within the target. */
  reached: number;
}

/** The reference only watches: every run goes to the end of its preset. */
export async function watchRun(
  engine: Engine,
  setup: Setup,
  target: number,
  scoreEvery: number,
  errorOf: (score: Score | undefined, weights: Weights) => number | undefined | Promise<number>,
): Promise<Outcome> {
  const [trainer, scorer] = [await Trainer.create(engine, setup), await Scorer.create(engine, setup)];
  let [error, reached] = [NaN, Infinity];
  while (!trainer.stop) {
    await trainer.advance(scoreEvery);
    const { weights } = await trainer.snapshot();
    error = (await errorOf(await scorer?.score(weights), weights)) ?? NaN;
    reached = error <= target ? Math.min(reached, trainer.seconds) : Infinity;
  }
  trainer.dispose();
  scorer?.dispose();
  return { error, seconds: trainer.seconds, reached };
}
