/**
 * Plays, pauses and steps the page's runs. Training goes in rounds: every group brings its runs to the same iteration,
 * and only then are the results published. Pause holds a round wherever it is, and the page sees the round before.
 * Play lets it go on; a step or a change takes it back, so that either acts on the very state that is on show.
 */
import pLimit from 'p-limit';
import { parseSomeSettings } from '../experiment/validate';
import { InputError } from '../problem/problem';
import { type RunSource, type SavedRun, sideBySide } from '../train/run';
import type { Settings } from '../train/settings';
import { batchAfter } from './batchSize';
import { FramePacer, sleep } from './framePacer';
import { callAll, closeAll, drawAll, type Drawn, inRunOrder, openGroups, type Platform, shareOf } from './groups';
import { type HoldReason, isAborted, PauseController } from './pauseController';
import type { EngineChoice, Frame, SessionListener, SessionPort, View } from './protocol';
import type { GroupPort } from './runGroup';
import type { Progress } from './watchedRun';

export const SLOW_MOTION_MS = 600;

export class Session implements SessionPort {
  private readonly inTurn = pLimit(1);
  private controller = new PauseController();
  private groups: GroupPort[] = [];
  /** For each run. Empty once the runs cannot train. */
  private progress: Progress[] = [];
  private pacer?: FramePacer<Drawn>;
  private view?: View;
  private commandsWaiting = 0;
  private inRound = false;
  private playing = false;
  private looping = false;
  private slow = false;
  private batch = 1;
  private failure: Error | null = null;

  constructor(
    private readonly platform: Platform,
    private readonly page: SessionListener,
  ) {}

  async load(sources: RunSource[], choice: EngineChoice, view: View): Promise<Frame> {
    this.hold('load', true);
    const { groups, engine, progress, first } = await openGroups(
      this.platform,
      sideBySide(sources),
      choice,
      view,
    ).catch((error) => {
      this.hold('load', false);
      throw error;
    });
    this.halt();
    await Promise.all([closeAll(this.groups), this.inTurn(() => {})]);
    [this.groups, this.progress, this.view] = [groups, progress, view];
    [this.controller, this.playing, this.batch, this.failure] = [new PauseController(), false, 1, null];
    this.pacer = new FramePacer({
      isFullSpeed: () => this.playing && !this.slow,
      draw: (quality) => drawAll(groups, this.view ?? view, quality),
      show: (drawn) => this.page.frame({ ...drawn, engine, playing: this.playing }),
      fail: (error) => groups === this.groups && this.fail(error),
    });
    this.pacer.refineSoon();
    return { ...first, engine, playing: false };
  }

  async play(): Promise<void> {
    if (this.failure) throw this.failure;
    this.playing = true;
    this.hold('pause', false);
    if (!this.looping) this.loop().catch((error) => this.fail(error));
  }

  async pause(): Promise<void> {
    if (!this.playing) return;
    this.playing = false;
    if (this.inRound) this.hold('pause', true);
    if (this.commandsWaiting > 0) this.takeBack();
    this.pacer?.request(this.slow ? 'fine' : 'coarse');
  }

  async step(): Promise<void> {
    void this.pause();
    await this.command(() => this.round(() => this.nextPhase()));
  }

  async setSlowMotion(slow: boolean): Promise<void> {
    this.slow = slow;
  }

  async change(run: number, settings: Partial<Settings>): Promise<void> {
    parseSomeSettings(settings);
    await this.command(async () => {
      const { length } = this.groups;
      if (!this.progress[run]) throw new InputError(`There is no run number ${run + 1}.`);
      this.progress[run] = await this.groups[run % length].change(Math.floor(run / length), settings);
    });
  }

  async look(view: View): Promise<void> {
    this.view = view;
    this.pacer?.request();
  }

  async save(iteration: number | null = null): Promise<SavedRun[]> {
    return inRunOrder(await callAll(this.groups, (group) => group.save(iteration)));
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
      if (!slow) await this.pacer?.offer();
      else {
        this.pacer?.request();
        await sleep(start + SLOW_MOTION_MS - performance.now());
      }
    }
    this.looping = false;
    await this.pause();
  }

  /** The iteration of the run that is furthest behind, among those that can go on. */
  private front(): number {
    return Math.min(...this.progress.map(({ iteration, stopped }) => (stopped ? Infinity : iteration)));
  }

  private async nextBatch(): Promise<Progress[]> {
    const [before, until] = [this.progress, this.front() + this.batch];
    const reports = await callAll(this.groups, (group) => group.advance(until));
    const progress = inRunOrder(reports.map((report) => report.progress));
    const done = Math.max(...progress.map(({ iteration }, run) => iteration - before[run].iteration));
    this.batch = batchAfter(
      done,
      reports.map(({ cost }) => cost),
    );
    return progress;
  }

  /** Runs whose iterations have one phase take it together with the last phase of the others. */
  private async nextPhase(): Promise<Progress[]> {
    const { groups } = this;
    const front = this.front();
    const isDue = ({ iteration, stopped }: Progress): boolean => !stopped && iteration === front;
    const step = async (chosen: boolean[]): Promise<Progress[]> =>
      inRunOrder(await callAll(groups, (group, index) => group.step(shareOf(chosen, groups.length, index))));
    const progress = await step(this.progress.map((run) => isDue(run) && run.phased));
    await this.controller.yieldControl();
    return progress.some((run) => isDue(run) && run.phased) ? progress : step(progress.map(isDue));
  }

  private async round(work: () => Promise<Progress[]>): Promise<void> {
    if (this.front() === Infinity) return;
    this.inRound = true;
    try {
      const progress = await work();
      await this.controller.yieldControl();
      this.progress = progress;
      this.tell((group) => group.publish());
      this.inRound = false;
    } catch (error) {
      this.inRound = false;
      if (!isAborted(error) || this.isHalted()) return this.fail(error);
      this.controller.reopen();
      await callAll(this.groups, (group) => group.rewind()).catch((cause) => this.fail(cause));
    }
  }

  /** Runs between two rounds, and then shows what it did. */
  private async command(work: () => Promise<void>): Promise<void> {
    this.takeBack();
    this.commandsWaiting++;
    try {
      await this.inTurn(async () => {
        this.commandsWaiting--;
        if (!this.isHalted()) await work();
      });
    } catch (error) {
      if (error instanceof InputError) throw error;
      this.fail(error);
    }
    if (this.failure) throw this.failure;
    this.pacer?.request();
  }

  private hold(reason: HoldReason, held: boolean): void {
    this.controller.hold(reason, held);
    this.tell((group) => group.hold(reason, held));
  }

  private takeBack(): void {
    if (!this.inRound || !this.controller.isHeld('pause')) return;
    this.controller.abort();
    this.tell((group) => group.abort());
  }

  /** A call that needs no answer: a group takes its calls in order. */
  private tell(call: (group: GroupPort) => Promise<void>): void {
    const { groups } = this;
    callAll(groups, call).catch((error) => groups === this.groups && this.fail(error));
  }

  /** Ends training and drawing for good. The published state stays, so the runs can still be saved. */
  private halt(): void {
    [this.playing, this.progress] = [false, []];
    this.controller.abort();
    this.pacer?.close();
    this.tell((group) => group.abort());
  }

  private isHalted(): boolean {
    return this.progress.length === 0;
  }

  private fail(error: unknown): void {
    if (this.isHalted()) return;
    this.halt();
    this.failure = error as Error;
    this.page.failure(this.failure.message);
  }
}
