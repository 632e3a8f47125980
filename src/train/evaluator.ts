/**
 * Evaluates runs' networks apart from training: for pictures, and for every figure that is reported. Building a probe
 * costs far more than using it, so each is built once and serves every run of the same shape.
 */
import pLimit, { type LimitFunction } from 'p-limit';
import type { Engine, YieldControl } from '../engine/contract';
import type { Points } from '../problem/problem';
import { Scorer, testPoints } from './metrics';
import { type Probe, residualProbe } from './probe';
import { forTerm, SETTING_NAMES, SETTINGS } from './settings';
import { settle } from './settle';
import type { Setup } from './setup';
import type { Score, Weights } from './state';

export type BuildProbe = (engine: Engine, setup: Setup, points: Points) => Promise<Probe>;

/** Things that are built on first use, and take one call at a time. */
class Cache<T> {
  readonly entries = new Map<string, { inTurn: LimitFunction; built?: T }>();

  use<R>(key: string, build: () => Promise<T>, work: (thing: T) => Promise<R>): Promise<R> {
    const entry = this.entries.get(key) ?? { inTurn: pLimit(1) };
    this.entries.set(key, entry);
    return entry.inTurn(async () => work((entry.built ??= await build())));
  }
}

const SHAPE_SETTINGS = SETTING_NAMES.filter(
  (name) => ['network', 'adversary', 'problem'].includes(SETTINGS[name].group) && !SETTINGS[name].live,
);

export class Evaluator {
  private readonly engine: Engine;
  private readonly probes = new Cache<{ probe: Probe; points: Points }>();
  private readonly scorers = new Cache<Scorer | null>();
  private readonly shapes = new Map<Setup, string>();
  private readonly scores = new WeakMap<Weights, Score | null>();
  private readonly meanSquares = new WeakMap<Weights, number[]>();

  constructor(
    engine: Engine,
    readonly yieldControl: YieldControl = () => {},
  ) {
    this.engine = { ...engine, build: (computation) => engine.build(computation, yieldControl) };
  }

  /** `role` says what the probe is for: one role always has the same `build`. */
  evaluate(setup: Setup, role: string, build: BuildProbe, points: Points, weights: Weights): Promise<Float32Array[]> {
    return this.probes.use(
      `${this.shapeOf(setup)} ${role} ${points.count}`,
      async () => {
        await this.yieldControl();
        return { probe: await build(this.engine, setup, points), points };
      },
      async (kept) => {
        await this.yieldControl();
        if (kept.points !== points) kept.probe.move(points);
        kept.points = points;
        return kept.probe.evaluate(weights);
      },
    );
  }

  /** Null without a reference. */
  async score(setup: Setup, weights: Weights): Promise<Score | null> {
    const score =
      this.scores.get(weights) ??
      (await this.scorers.use(
        this.shapeOf(setup),
        () => Scorer.create(this.engine, setup),
        async (scorer) => scorer && scorer.score(weights),
      ));
    this.scores.set(weights, score);
    return score;
  }

  /** The unweighted L_PINN at exactly these weights, on each term's points. The log has it only from before a step. */
  async loss(setup: Setup, weights: Weights, points: Points[], lambda: number[]): Promise<number> {
    const meanSquare = async (own: Points, term: number): Promise<number> =>
      (await this.residuals(setup, term, own, weights)).reduce(
        (total, r) => r.reduce((sum, value) => sum + value ** 2, total),
        0,
      ) / own.count;
    const terms = this.meanSquares.get(weights) ?? (await settle(points.map(meanSquare)));
    this.meanSquares.set(weights, terms);
    return terms.reduce((total, value, term) => total + forTerm(lambda, term) * value, 0);
  }

  /** The largest size of the equation's residual, on test points that were never trained on. */
  async maxResidual(setup: Setup, weights: Weights): Promise<number> {
    const components = await this.residuals(setup, 0, testPoints(setup.problem), weights);
    return components[0].reduce((most, _, n) => Math.max(most, Math.hypot(...components.map((r) => r[n]))), 0);
  }

  /** Only when no call is under way. */
  dispose(): void {
    for (const { built } of this.probes.entries.values()) built?.probe.dispose();
    for (const { built } of this.scorers.entries.values()) built?.dispose();
  }

  private residuals(setup: Setup, term: number, points: Points, weights: Weights): Promise<Float32Array[]> {
    const build: BuildProbe = (engine) => residualProbe(engine, setup, term, points);
    return this.evaluate(setup, `term ${term}`, build, points, weights);
  }

  /** On a GPU each run has its own probes, so that their read-backs overlap. */
  private shapeOf(setup: Setup): string {
    const { problem, settings, reference } = setup.config;
    const shared = [problem, SHAPE_SETTINGS.map((name) => settings[name]), setup.scales];
    const isOwn = this.engine.name !== 'cpu' || reference !== undefined;
    const shape = this.shapes.get(setup) ?? JSON.stringify(isOwn ? this.shapes.size : shared);
    this.shapes.set(setup, shape);
    return shape;
  }
}
