/**
 * Evaluates the networks of one load's runs, for pictures and scores. Building a probe costs far more than using it,
 * so each is built once and serves every run of the same shape.
 */
import type { YieldControl, Engine } from '../engine/contract';
import type { Points } from '../problem/problem';
import { Scorer } from '../train/metrics';
import type { Probe } from '../train/probe';
import type { Setup } from '../train/setup';
import type { Score, Weights } from '../train/state';
import { Slices } from './slice';

export type BuildProbe = (engine: Engine, setup: Setup, points: Points) => Promise<Probe>;

/** Things that are built on first use, and take one call at a time. */
class Pool<T> {
  readonly built = new Map<string, T>();
  private readonly queues = new Map<string, Promise<unknown>>();

  use<R>(key: string, build: () => Promise<T>, work: (thing: T) => Promise<R>): Promise<R> {
    const turn = async (): Promise<R> => {
      if (!this.built.has(key)) this.built.set(key, await build());
      return work(this.built.get(key) as T);
    };
    const done = (this.queues.get(key) ?? Promise.resolve()).then(turn, turn);
    this.queues.set(key, done);
    return done;
  }
}

export class Easel {
  readonly slices: Slices;
  private readonly engine: Engine;
  private readonly probes = new Pool<{ probe: Probe; points: Points }>();
  private readonly scorers = new Pool<Scorer | null>();
  private readonly shapes = new Map<Setup, string>();

  constructor(
    engine: Engine,
    private readonly yieldControl: YieldControl,
  ) {
    const { name, detail } = engine;
    this.engine = { name, detail, build: (computation) => engine.build(computation, yieldControl), dispose: () => {} };
    this.slices = new Slices(yieldControl);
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
  score(setup: Setup, weights: Weights): Promise<Score | null> {
    return this.scorers.use(
      this.shapeOf(setup),
      () => Scorer.create(this.engine, setup),
      async (scorer) => scorer && scorer.score(weights),
    );
  }

  /** Only when no call is under way. */
  dispose(): void {
    for (const { probe } of this.probes.built.values()) probe.dispose();
    for (const scorer of this.scorers.built.values()) scorer?.dispose();
  }

  /** On a GPU each run has its own probes, so that their read-backs overlap. */
  private shapeOf(setup: Setup): string {
    const { problem, settings, reference } = setup.config;
    const { constants, depth, width, activation, discriminatorDepth, discriminatorWidth } = settings;
    const shared = [problem, constants, depth, width, activation, discriminatorDepth, discriminatorWidth, setup.scales];
    const isOwn = this.engine.name !== 'cpu' || reference !== undefined;
    const shape = this.shapes.get(setup) ?? JSON.stringify(isOwn ? this.shapes.size : shared);
    this.shapes.set(setup, shape);
    return shape;
  }
}
