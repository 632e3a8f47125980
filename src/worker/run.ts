/**
 * One run in a lane. Its trainer works ahead in private, and `publish` makes a finished batch the state that is drawn
 * and saved. So neither ever waits for the trainer, which may be held in the middle of an iteration.
 */
import type { Engine } from '../engine/contract';
import { History } from '../train/history';
import { type Moment, momentOf } from '../pictures/moment';
import type { Easel } from '../pictures/easel';
import { Painter } from '../pictures/painter';
import type { SavedRun } from '../formats/runFile';
import { settle } from '../pictures/settle';
import { Timeline } from '../pictures/timeline';
import { isAdversarial, type Settings } from '../train/settings';
import { prepare, type Setup } from '../train/setup';
import { type Checkpoint, type Log, type Phase, type RunConfig, settingsAt } from '../train/state';
import { Trainer } from '../train/trainer';
import type { Gate } from './gate';
import type { Timing } from './pace';
import type { Finish } from './projector';
import type { RunFrame, View } from './protocol';
import { Scores } from './scores';

/** What the runs of one load share in a lane. */
export interface Workshop {
  engine: Engine;
  gate: Gate;
  easel: Easel;
}

export interface Progress {
  iteration: number;
  stopped: boolean;
  /** Its iterations have several phases. */
  phased: boolean;
}

interface State {
  config: RunConfig;
  checkpoint: Checkpoint;
  moment: Moment;
}

const lastRow = ({ series }: Log): Moment['logged'] =>
  Object.fromEntries(
    Object.entries(series).flatMap(([name, values]) => (values.length ? [[name, values[values.length - 1]]] : [])),
  );

/** A saved run's last row: the ends of the curves that reach as far as the loss does. */
function lastOfCurves(curves: SavedRun['curves']): Moment['logged'] {
  const current = Object.entries(curves).filter(
    ([, { iteration }]) => iteration.at(-1) === curves.loss?.iteration.at(-1),
  );
  return Object.fromEntries(current.map(([name, { values }]) => [name, values.at(-1) ?? NaN]));
}

async function capture(trainer: Trainer, logged: Moment['logged']): Promise<State> {
  const moment = momentOf(await trainer.snapshot(), logged);
  return { config: trainer.config, checkpoint: await trainer.checkpoint(), moment };
}

export class Run {
  private readonly painter: Painter;
  private readonly scores: Scores;
  private readonly timeline: Timeline;
  private pending: (State & { log: Log }) | null = null;
  /** Whether the trainer has moved on from `state`. */
  private ahead = false;
  private phase: Phase | null = null;
  private pendingPhase: Phase | null = null;
  private speed = 0;

  private constructor(
    private readonly workshop: Workshop,
    private readonly setup: Setup,
    private trainer: Trainer,
    private readonly history: History,
    private state: State,
  ) {
    this.painter = new Painter(workshop.easel, setup);
    this.scores = new Scores((weights) => workshop.easel.score(setup, weights));
    this.timeline = new Timeline(state.moment);
  }

  static async open(workshop: Workshop, source: RunConfig | SavedRun): Promise<Run> {
    const { config, checkpoint, curves = {} } = 'checkpoint' in source ? source : { config: source };
    const { engine, gate } = workshop;
    await gate.yieldControl();
    const setup = prepare(config);
    const trainer = await Trainer.create(engine, setup, {
      from: checkpoint,
      yieldControl: gate.yieldControl,
      now: gate.now,
    });
    try {
      const state = await capture(trainer, lastOfCurves(curves));
      return new Run(workshop, setup, trainer, new History(curves), state);
    } catch (error) {
      trainer.dispose();
      throw error;
    }
  }

  /** As of the pending batch, if there is one. */
  get progress(): Progress {
    const { checkpoint, config } = this.pending ?? this.state;
    return {
      iteration: checkpoint.iteration,
      stopped: checkpoint.stop !== null,
      phased: isAdversarial(config.settings),
    };
  }

  get moments(): number[] {
    return this.timeline.moments.map(({ iteration }) => iteration);
  }

  async advance(until: number): Promise<Timing> {
    const { iteration, stopped } = this.progress;
    if (stopped || iteration >= until) return { training: 0, reading: 0, turns: 0 };
    return this.train(() => this.trainer.advance(until - iteration));
  }

  async step(): Promise<void> {
    await this.train(async () => {
      const { phase, log } = await this.trainer.stepPhase();
      this.pendingPhase = phase;
      return log;
    });
  }

  publish(): void {
    [this.phase, this.pendingPhase] = [this.pendingPhase, null];
    if (!this.pending) return;
    const { log, ...state } = this.pending;
    const iterations = state.moment.iteration - this.state.moment.iteration;
    const seconds = state.moment.seconds - this.state.moment.seconds;
    if (seconds > 0 && iterations > 0 && (this.phase === null || this.speed === 0)) {
      this.speed += (iterations / seconds - this.speed) * (this.speed === 0 ? 1 : Math.min(1, 0.1 + seconds));
    }
    this.history.append(log);
    this.timeline.add(state.moment);
    this.noteScore(state.moment);
    [this.state, this.pending, this.ahead] = [state, null, false];
  }

  /** Takes the trainer back to the published state. */
  async rewind(): Promise<void> {
    if (!this.ahead) return;
    const { engine, gate } = this.workshop;
    const { config, checkpoint: from } = this.state;
    const options = { from, yieldControl: gate.yieldControl, now: gate.now };
    this.trainer.dispose();
    const trainer = await Trainer.create(engine, { ...this.setup, config }, options);
    [this.trainer, this.pending, this.pendingPhase, this.ahead] = [trainer, null, null, false];
  }

  /** Only between batches. */
  async change(settings: Partial<Settings>): Promise<void> {
    this.trainer.change(settings);
    this.state = { ...this.state, config: this.trainer.config, checkpoint: await this.trainer.checkpoint() };
  }

  async draw(view: View, finish: Finish): Promise<RunFrame> {
    const { config, checkpoint, moment: newest } = this.state;
    const { phase, setup } = this;
    const moment = view.iteration === null ? newest : this.timeline.at(view.iteration);
    const mayLag = finish === 'live' && moment === newest;
    const quality = finish === 'live' ? 'coarse' : finish;
    const [drawing, score] = await settle([this.painter.draw(moment, view, quality), this.scores.of(moment, mayLag)]);
    if (moment === this.state.moment) this.noteScore(moment);
    const logged = (name: string): number => moment.logged[name] ?? NaN;
    return {
      iteration: checkpoint.iteration,
      seconds: checkpoint.seconds,
      iterationsPerSecond: this.speed,
      phase,
      stop: checkpoint.stop,
      changes: config.changes,
      curves: this.history.curves(),
      referenceNotice: setup.referenceNotice,
      picture: {
        ...drawing,
        view,
        iteration: moment.iteration,
        seconds: moment.seconds,
        settings: settingsAt(config, moment.iteration),
        loss: logged('loss'),
        rho: moment.terms.map((_, term) => logged(`rho.${term}`)),
        generatorLoss: logged('generatorLoss'),
        discriminatorLoss: logged('discriminatorLoss'),
        score,
        found: moment.weights.found,
        labelled: setup.labelled,
      },
    };
  }

  save(): SavedRun {
    const { config, checkpoint } = this.state;
    return { config, checkpoint, engine: this.workshop.engine.name, curves: this.history.curves() };
  }

  dispose(): void {
    this.trainer.dispose();
  }

  private async train(work: () => Promise<Log>): Promise<Timing> {
    const { now } = this.workshop.gate;
    this.ahead = true;
    const start = now();
    const log = await work();
    const trained = now();
    const state = await capture(this.trainer, { ...this.state.moment.logged, ...lastRow(log) });
    const timing = { training: trained - start, reading: now() - trained, turns: 1 };
    await this.scores.keepUp(state.moment, state.checkpoint.stop !== null);
    this.pending = { ...state, log };
    return timing;
  }

  private noteScore({ iteration, seconds, score }: Moment): void {
    if (score) this.history.note('nrmse', iteration, seconds, score.nrmse);
  }
}
