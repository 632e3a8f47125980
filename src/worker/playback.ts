/**
 * The transport of one load. Training goes in rounds: every lane brings its runs to the same iteration, and only then
 * are the results published. Pause holds a round wherever it is, and the page sees the round before. Play lets it go
 * on; a step or a change takes it back, so that either acts on the very state that is on show.
 */
import { InputError } from '../problem/problem';
import type { SavedRun } from '../formats/runFile';
import { parseChange } from '../experiment/validate';
import type { Settings } from '../train/settings';
import type { Crew, Drawn } from './crew';
import { Gate, type HoldReason, isAbandoned } from './gate';
import { batchAfter } from './pace';
import { Projector, sleep } from './projector';
import type { EngineStatus, Frame, View } from './protocol';
import type { Progress } from './run';

export const SLOW_MOTION_MS = 600;

export interface Audience {
  /** Resolves when the page has taken the frame. */
  frame(frame: Frame): Promise<number | void>;
  failure(error: unknown): void;
}

export class Playback {
  private readonly gate = new Gate();
  private readonly projector: Projector<Drawn>;
  private queue: Promise<unknown> = Promise.resolve();
  private commandsWaiting = 0;
  private inRound = false;
  private playing = false;
  private looping = false;
  private slow = false;
  private batch = 1;
  private closed = false;
  private failure: { error: unknown } | null = null;

  constructor(
    private readonly crew: Crew,
    engine: EngineStatus,
    private progress: Progress[],
    private view: View,
    first: Drawn,
    private readonly audience: Audience,
  ) {
    this.projector = new Projector({
      isRacing: () => this.playing && !this.slow,
      draw: (finish) => crew.draw(this.view, finish),
      show: (drawn) => audience.frame({ ...drawn, engine, playing: this.playing }),
      fail: (error) => this.fail(error),
    });
    this.projector.start(first);
  }

  play(): void {
    if (this.failure) throw this.failure.error;
    this.playing = true;
    this.hold('pause', false);
    if (!this.looping) this.loop().catch((error) => this.fail(error));
  }

  pause(): void {
    if (!this.playing) return;
    this.playing = false;
    if (this.inRound) this.hold('pause', true);
    if (this.commandsWaiting > 0) this.takeBack();
    this.projector.request(this.slow ? 'fine' : 'coarse');
  }

  async step(): Promise<void> {
    this.pause();
    await this.command(() => this.round(() => this.nextPhase()));
  }

  setSlowMotion(slow: boolean): void {
    this.slow = slow;
  }

  async change(run: number, settings: Partial<Settings>): Promise<void> {
    if (!this.progress[run]) throw new InputError(`There is no run number ${run + 1}.`);
    for (const [name, value] of Object.entries(settings)) parseChange(0, name, value);
    await this.command(async () => {
      this.progress[run] = await this.crew.change(run, settings);
    });
  }

  look(view: View): void {
    this.view = view;
    this.projector.request();
  }

  save(): Promise<SavedRun[]> {
    return this.crew.save();
  }

  hold(reason: HoldReason, held: boolean): void {
    this.gate.hold(reason, held);
    this.tell((lane) => lane.hold(reason, held));
  }

  /** No call reaches the lanes after this, so they are free for the next load. */
  close(): void {
    this.closed = true;
    this.playing = false;
    this.gate.abandon();
    this.projector.close();
  }

  private async loop(): Promise<void> {
    this.looping = true;
    while (this.playing && this.front() < Infinity) {
      const { slow } = this;
      const start = performance.now();
      await this.inTurn(async () => {
        if (this.playing) await this.round(() => (slow ? this.nextPhase() : this.nextBatch()));
      });
      if (!this.playing || this.front() === Infinity) break;
      if (!slow) await this.projector.offer();
      else {
        this.projector.request();
        await sleep(start + SLOW_MOTION_MS - performance.now());
      }
    }
    this.looping = false;
    this.pause();
  }

  /** The iteration of the run that is furthest behind, among those that can go on. */
  private front(): number {
    return Math.min(...this.progress.map(({ iteration, stopped }) => (stopped ? Infinity : iteration)));
  }

  private async nextBatch(): Promise<Progress[]> {
    const { progress, timings } = await this.crew.advance(this.front() + this.batch);
    const done = Math.max(...progress.map(({ iteration }, run) => iteration - this.progress[run].iteration));
    this.batch = batchAfter(done, timings);
    return progress;
  }

  /** Runs whose iterations have one phase take it together with the last phase of the others. */
  private async nextPhase(): Promise<Progress[]> {
    const front = this.front();
    const isDue = ({ iteration, stopped }: Progress): boolean => !stopped && iteration === front;
    const progress = await this.crew.step(this.progress.map((run) => isDue(run) && run.phased));
    await this.gate.yieldControl();
    return progress.some((run) => isDue(run) && run.phased) ? progress : this.crew.step(progress.map(isDue));
  }

  private async round(work: () => Promise<Progress[]>): Promise<void> {
    if (this.front() === Infinity) return;
    this.inRound = true;
    try {
      const progress = await work();
      await this.gate.yieldControl();
      this.progress = progress;
      this.tell((lane) => lane.publish());
      this.inRound = false;
    } catch (error) {
      this.inRound = false;
      if (this.closed) return;
      if (!isAbandoned(error)) return this.fail(error);
      this.gate.reopen();
      await this.crew.all((lane) => lane.rewind());
    }
  }

  /** Runs between two rounds, and then shows what it did. */
  private async command(work: () => Promise<void>): Promise<void> {
    this.takeBack();
    this.commandsWaiting++;
    try {
      await this.inTurn(() => {
        this.commandsWaiting--;
        return work();
      });
    } catch (error) {
      if (error instanceof InputError) throw error;
      this.fail(error);
    }
    if (this.failure) throw this.failure.error;
    this.projector.request();
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(() => (this.closed ? undefined : work()));
    this.queue = done.catch(() => {});
    return done;
  }

  private takeBack(): void {
    if (!this.inRound || !this.gate.isHeld('pause')) return;
    this.gate.abandon();
    this.tell((lane) => lane.abandon());
  }

  /** A call that needs no answer: a lane takes its calls in order. */
  private tell(call: Parameters<Crew['all']>[0]): void {
    if (!this.closed) this.crew.all(call).catch((error) => this.fail(error));
  }

  /** The published state stays, so the runs can still be saved. */
  private fail(error: unknown): void {
    if (this.closed) return;
    this.tell((lane) => lane.abandon());
    this.close();
    this.failure = { error };
    this.audience.failure(error);
  }
}
