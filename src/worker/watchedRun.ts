/**
 * A run as the page watches it. Training works ahead in private, and `publish` makes a finished batch the state that
 * is drawn and saved. So neither ever waits for training, which may be held in the middle of an iteration.
 */
import { Painter, type Quality } from '../pictures/painter';
import type { Slices } from '../pictures/slice';
import type { KeptSnapshot } from '../pictures/snapshot';
import { Timeline } from '../pictures/timeline';
import { curvesUntil, History } from '../train/history';
import type { Run, SavedRun } from '../train/run';
import { isAdversarial, type Settings } from '../train/settings';
import { settle } from '../train/settle';
import type { Setup } from '../train/setup';
import { type Log, type Phase, settingsAt } from '../train/state';
import type { RunFrame, View } from './protocol';

export interface Progress {
  iteration: number;
  stopped: boolean;
  /** Its iterations have several phases. */
  phased: boolean;
}

interface State {
  saved: SavedRun;
  snapshot: KeptSnapshot;
  /** The phase that a single step has just run. */
  phase: Phase | null;
}

type Logged = KeptSnapshot['logged'];

const lastRow = ({ series }: Log): Logged =>
  Object.fromEntries(
    Object.entries(series).flatMap(([name, values]) => (values.length ? [[name, values[values.length - 1]]] : [])),
  );

/** A saved run's last row: the ends of the curves that reach as far as the loss does. */
function lastOfCurves(curves: SavedRun['curves']): Logged {
  const current = Object.entries(curves).filter(
    ([, { iteration }]) => iteration.at(-1) === curves.loss?.iteration.at(-1),
  );
  return Object.fromEntries(current.map(([name, { values }]) => [name, values.at(-1) ?? NaN]));
}

async function stateOf(run: Run, logged?: Logged, phase: Phase | null = null): Promise<State> {
  const [snapshot, saved] = [await run.snapshot(), await run.save()];
  const kept = { setup: run.setup, checkpoint: saved.checkpoint, logged: logged ?? lastOfCurves(saved.curves) };
  return { saved, snapshot: { ...snapshot, ...kept }, phase };
}

export class WatchedRun {
  readonly timeline: Timeline;
  private readonly painters = new Map<Setup, Painter>();
  /** Null until training moves on from `state`, and equal to it until the batch has been read. */
  private pending: State | null = null;
  private logged: Logged;
  private speed = 0;

  private constructor(
    private readonly run: Run,
    private readonly slices: Slices,
    private state: State,
  ) {
    this.timeline = new Timeline(state.snapshot);
    this.logged = state.snapshot.logged;
  }

  static async watch(run: Run, slices: Slices): Promise<WatchedRun> {
    return new WatchedRun(run, slices, await stateOf(run));
  }

  /** As of the pending batch, if there is one. */
  get progress(): Progress {
    const { checkpoint, config } = (this.pending ?? this.state).saved;
    return {
      iteration: checkpoint.iteration,
      stopped: checkpoint.stop !== null,
      phased: isAdversarial(config.settings),
    };
  }

  /** `read` follows. */
  async train(until: number): Promise<void> {
    this.pending ??= this.state;
    for await (const log of this.run.train(until)) this.logged = { ...this.logged, ...lastRow(log) };
  }

  async read(phase: Phase | null = null): Promise<void> {
    this.pending = await stateOf(this.run, this.logged, phase);
  }

  async step(): Promise<void> {
    this.pending ??= this.state;
    const { phase, log } = await this.run.stepPhase();
    this.logged = { ...this.logged, ...lastRow(log) };
    await this.read(phase);
  }

  publish(): void {
    const [before, state] = [this.state, this.pending ?? { ...this.state, phase: null }];
    const iterations = state.snapshot.iteration - before.snapshot.iteration;
    const seconds = state.snapshot.seconds - before.snapshot.seconds;
    if (seconds > 0 && iterations > 0 && (state.phase === null || this.speed === 0)) {
      this.speed += (iterations / seconds - this.speed) * (this.speed === 0 ? 1 : Math.min(1, 0.1 + seconds));
    }
    this.timeline.add(state.snapshot);
    [this.state, this.pending] = [state, null];
  }

  /** Takes training back to the published state. */
  async rewind(): Promise<void> {
    if (this.pending) await this.run.restore(this.state.saved);
    [this.pending, this.logged] = [null, this.state.snapshot.logged];
  }

  /** Only between batches. */
  async change(settings: Partial<Settings>): Promise<void> {
    this.run.change(settings);
    await this.read(this.state.phase);
    this.publish();
  }

  /** As it is now, or as the timeline shows it at that iteration. Changes that came later are still ahead of it. */
  save(iteration: number | null): SavedRun {
    const { saved } = this.state;
    const { checkpoint } = this.snapshotAt(iteration);
    if (checkpoint === saved.checkpoint) return saved;
    return { ...saved, checkpoint, curves: curvesUntil(saved.curves, checkpoint.iteration) };
  }

  async draw(view: View, quality: Quality): Promise<RunFrame> {
    const { saved, phase } = this.state;
    const { config, checkpoint } = saved;
    const snapshot = this.snapshotAt(view.iteration);
    const { setup, weights, terms, iteration, seconds } = snapshot;
    const { evaluator } = this.run;
    const settings = settingsAt(config, iteration);
    const painter = this.painters.get(setup) ?? new Painter(evaluator, this.slices, setup);
    this.painters.set(setup, painter);
    const [drawing, score, loss] = await settle([
      painter.draw(snapshot, view, quality),
      evaluator.score(setup, weights),
      evaluator.loss(
        setup,
        weights,
        terms.map(({ points }) => points),
        settings.lambda,
      ),
    ]);
    const history = new History(saved.curves);
    if (score && iteration === checkpoint.iteration) history.note('nrmse', iteration, seconds, score.nrmse);
    const logged = (name: string): number => snapshot.logged[name] ?? NaN;
    return {
      iteration: checkpoint.iteration,
      seconds: checkpoint.seconds,
      iterationsPerSecond: this.speed,
      phase,
      stop: checkpoint.stop,
      changes: config.changes,
      curves: history.curves(),
      referenceNotice: setup.referenceNotice,
      picture: {
        ...drawing,
        view,
        iteration,
        seconds,
        settings,
        loss,
        generatorLoss: logged('generatorLoss'),
        discriminatorLoss: logged('discriminatorLoss'),
        score,
        found: weights.found,
        labelled: setup.labelled,
      },
    };
  }

  private snapshotAt(iteration: number | null): KeptSnapshot {
    return iteration === null ? this.state.snapshot : this.timeline.at(iteration);
  }
}
