/**
 * The one training loop, behind the page, the command line and sweeps. It takes a run through its stages and records
 * its curves. Watching a run changes none of its numbers. Await each call before the next.
 */
import type { Engine, EngineName } from '../engine/contract';
import type { Evaluator } from './evaluator';
import { widened } from './growth';
import { type Curve, History } from './history';
import { checkConfig } from './refusals';
import type { Settings } from './settings';
import { prepare, type Setup } from './setup';
import { STAGE_SETTINGS, stageAt, stageEnd, stagesOf } from './stages';
import type { Checkpoint, Log, Phase, RunConfig, Score, Snapshot, Stop } from './state';
import { Trainer, type TrainerOptions } from './trainer';
import { whyUnscored } from './unscored';

/** All that a run needs to go on, in this process or in another. */
export interface SavedRun {
  config: RunConfig;
  engine: EngineName;
  checkpoint: Checkpoint;
  curves: Record<string, Curve>;
}

export type RunSource = RunConfig | SavedRun;

const withoutErrors = (curves: SavedRun['curves'] = {}): SavedRun['curves'] =>
  Object.fromEntries(Object.entries(curves).filter(([name]) => name !== 'nrmse'));

/** The errors so far were measured against the old reference, so they go with it. */
export const withReference = (saved: SavedRun, reference: RunConfig['reference']): SavedRun => ({
  ...saved,
  config: { ...saved.config, reference },
  curves: withoutErrors(saved.curves),
});

/** Tells each run whether it can be scored beside the others. */
export function sideBySide(sources: RunSource[]): RunSource[] {
  const unscored = whyUnscored(sources.map((source) => ('checkpoint' in source ? source.config : source)));
  return sources.map((source) =>
    'checkpoint' in source ? { ...source, config: { ...source.config, unscored } } : { ...source, unscored },
  );
}

export type Timing = Pick<TrainerOptions, 'yieldControl' | 'now'>;

/** The marks lie an eighth apart. Every run's error is measured at them, whatever its length, so runs can be compared there. */
export function markAfter(iteration: number): number {
  let mark = 1;
  while (mark <= iteration) mark += Math.max(1, Math.round(mark / 8));
  return mark;
}

/** How often a long run is saved. */
export const CHECKPOINT_SECONDS = 15;

/** Between the marks, the error is measured as often as this share of the training time allows. */
const SCORING_SHARE = 0.015;
const MAX_BATCH_GROWTH = 4;

export class Run {
  private history = new History();
  private latest: Snapshot | null = null;
  private scoreDueAt = 0;
  private scoringSeconds = 0;

  private constructor(
    readonly engine: Engine,
    readonly evaluator: Evaluator,
    private readonly timing: Timing,
    /** As they were at iteration 0. */
    private readonly firstSettings: Settings,
    /** That of the present stage. */
    public setup: Setup,
    private trainer: Trainer,
  ) {}

  static async open(engine: Engine, evaluator: Evaluator, source: RunSource, timing: Timing = {}): Promise<Run> {
    const { config, checkpoint, curves } = 'checkpoint' in source ? source : { config: source };
    for (const stage of stagesOf(config).slice(1)) checkConfig(stage);
    const setup = prepare(stageAt(config, checkpoint?.iteration ?? 0));
    const trainer = await Trainer.create(engine, setup, { ...timing, from: checkpoint });
    const run = new Run(engine, evaluator, timing, config.settings, setup, trainer);
    run.history = new History(setup.isScored ? curves : withoutErrors(curves));
    return run;
  }

  get config(): RunConfig {
    return { ...this.trainer.config, settings: this.firstSettings };
  }

  get settings(): Settings {
    return this.trainer.settings;
  }

  get iteration(): number {
    return this.trainer.iteration;
  }

  get seconds(): number {
    return this.trainer.seconds;
  }

  get stop(): Stop | null {
    return this.trainer.stop;
  }

  /** Trains until that iteration or a stop, and yields the log of each batch. No batch passes a mark. */
  async *train(until = Infinity, batchSeconds = Infinity): AsyncGenerator<Log> {
    let batch = batchSeconds < Infinity ? 1 : Infinity;
    if (this.iteration === 0) await this.recordError();
    while (!this.stop && this.iteration < until) {
      const { iteration, seconds } = this;
      const mark = markAfter(iteration);
      const end = Math.min(until, mark, iteration + batch, stageEnd(this.config, iteration));
      const log = await this.trainer.advance(end - iteration);
      await this.record(log, iteration, this.iteration === mark);
      const fitting = ((this.iteration - iteration) * batchSeconds) / (this.seconds - seconds);
      batch = Math.ceil(Math.min(MAX_BATCH_GROWTH * batch, fitting));
      yield log;
    }
  }

  /** Runs the next phase of an iteration, which for most methods is the whole of it. */
  async stepPhase(): Promise<{ phase: Phase; log: Log }> {
    const { iteration } = this;
    const step = await this.trainer.stepPhase();
    await this.record(step.log, iteration, true);
    return step;
  }

  change(settings: Partial<Settings>): void {
    this.trainer.change(settings);
  }

  /** The same object until the run moves on, so that what is measured on it is measured once. */
  async snapshot(): Promise<Snapshot> {
    return (this.latest ??= await this.trainer.snapshot());
  }

  async score(): Promise<Score | null> {
    return this.evaluator.score(this.setup, (await this.snapshot()).weights);
  }

  async save(): Promise<SavedRun> {
    const checkpoint = await this.trainer.checkpoint();
    return { config: this.config, engine: this.engine.name, checkpoint, curves: this.history.curves() };
  }

  /** Goes back to an earlier save of this run, from wherever it was interrupted. */
  async restore({ config, checkpoint, curves }: SavedRun): Promise<void> {
    const stage = stageAt(config, checkpoint.iteration);
    const isSameStage = STAGE_SETTINGS.every((name) => stage.settings[name] === this.setup.config.settings[name]);
    if (!isSameStage) this.setup = prepare(stage);
    await this.replaceTrainer(stage, { from: checkpoint });
    [this.history, this.latest] = [new History(curves), null];
  }

  dispose(): void {
    this.trainer.dispose();
  }

  private async replaceTrainer(config: RunConfig, start: TrainerOptions): Promise<void> {
    this.trainer.dispose();
    this.trainer = await Trainer.create(this.engine, { ...this.setup, config }, { ...this.timing, ...start });
  }

  private async nextStage(): Promise<void> {
    const before = this.setup.config.settings;
    const after = await this.trainer.handOver();
    this.setup = prepare(stageAt(this.config, this.iteration));
    const { problem, config } = this.setup;
    after.buffers.G = widened(problem, before, config.settings, after.buffers.G);
    await this.replaceTrainer(config, { after });
  }

  private async record(log: Log, from: number, mustScore: boolean): Promise<void> {
    this.history.append(log);
    if (this.iteration === stageEnd(this.config, from)) await this.nextStage();
    this.latest = null;
    if (mustScore || this.stop || this.seconds >= this.scoreDueAt) await this.recordError();
  }

  private async recordError(): Promise<void> {
    const start = performance.now();
    const score = await this.score();
    if (score) this.history.note('nrmse', this.iteration, this.seconds, score.nrmse);
    // A measurement can only be too long, by whatever else ran meanwhile, so one alone does not set the pace.
    this.scoringSeconds = Math.min((performance.now() - start) / 1000, 2 * this.scoringSeconds || Infinity);
    this.scoreDueAt = this.seconds + this.scoringSeconds / SCORING_SHARE;
  }
}
