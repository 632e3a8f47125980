/** A run's error. The reference is used here and for labels, and never steers training. */
import QuickLRU from 'quick-lru';
import type { Engine } from '../engine/contract';
import { fieldNames } from '../problem/points';
import type { Points, Problem, Samples } from '../problem/problem';
import { randomStream } from '../problem/random';
import { withOutputs } from '../problem/reference';
import { samplePoints } from '../problem/sampling';
import { fieldProbe, type Probe } from './probe';
import type { Setup } from './setup';
import type { Score, Weights } from './state';

const TEST_POINTS = 10_000;

export const testPoints = (problem: Problem): Points =>
  samplePoints(problem, { kind: 'interior' }, TEST_POINTS, 'latin-hypercube', randomStream(0, 'test'));

/** A solver's values there cost more than a short run, and the runs of a sweep share them. */
const solved = new QuickLRU<string, Samples>({ maxSize: 4 });

function testSamples({ problem, config, solution, isScored }: Setup): Samples | null {
  if (!isScored) return null;
  if (config.reference || !solution) return config.reference ?? null;
  const key = JSON.stringify([config.problem, config.settings.constants]);
  const points = solved.get(key)?.points ?? testPoints(problem);
  const samples = solved.get(key) ?? { points, values: solution(points) };
  solved.set(key, samples);
  return samples;
}

/** Σ|G − u|², Σ|u|² and max|G − u|, over the points where u is known. */
function compare(prediction: Float32Array, truth: Float64Array): { error: number; norm: number; worst: number } {
  let [error, norm, worst] = [0, 0, 0];
  for (let n = 0; n < truth.length; n++) {
    if (Number.isNaN(truth[n])) continue;
    const miss = Math.abs(prediction[n] - truth[n]);
    error += miss * miss;
    norm += truth[n] * truth[n];
    worst = Math.max(worst, miss);
  }
  return { error, norm, worst };
}

export class Scorer {
  private constructor(
    private readonly setup: Setup,
    private readonly probe: Probe,
    private readonly truths: Float64Array[],
  ) {}

  /** Null without a reference. */
  static async create(engine: Engine, setup: Setup): Promise<Scorer | null> {
    const test = testSamples(setup);
    return (
      test &&
      new Scorer(
        setup,
        await fieldProbe(engine, setup, test.points),
        withOutputs(setup.problem, test.points, test.values),
      )
    );
  }

  /** NRMSE = √(Σ|G − u|² / Σ|u|²). A field whose truth is unknown, or zero throughout, has none of its own. */
  async score(weights: Weights): Promise<Score> {
    const { problem } = this.setup;
    const fields = (await this.probe.evaluate(weights)).map((prediction, k) => compare(prediction, this.truths[k]));
    const unknowns = fields.slice(0, problem.unknowns.length);
    const total = (part: 'error' | 'norm'): number => unknowns.reduce((sum, field) => sum + field[part], 0);
    const byField = fieldNames(problem).flatMap((name, k) =>
      fields[k].norm > 0 ? [[name, Math.sqrt(fields[k].error / fields[k].norm)] as const] : [],
    );
    return {
      nrmse: Math.sqrt(total('error') / total('norm')),
      nrmseByField: Object.fromEntries(byField),
      maxError: Math.max(...unknowns.map(({ worst }) => worst)),
    };
  }

  dispose(): void {
    this.probe.dispose();
  }
}
