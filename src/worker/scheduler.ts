/**
 * The session behind the page, and the one owner of the cores. Where threads can share memory, one lane holds every
 * run and its CPU engine has all the cores. Where they cannot, CPU runs are dealt out to nested workers.
 */
import type { EngineName } from '../engine/contract';
import { InputError } from '../problem/problem';
import { MAX_RUNS } from '../experiment/experiment';
import type { SavedRun } from '../formats/runFile';
import { parseSettings } from '../experiment/validate';
import type { Settings } from '../train/settings';
import type { RunConfig } from '../train/state';
import { callAll, Crew, deal, type Drawn, gather, joinFrames } from './crew';
import { Abandoned, isAbandoned, nextTask } from './gate';
import { Lane, type LanePort } from './lane';
import { Playback } from './playback';
import type { EngineChoice, EngineStatus, Frame, Session, View } from './protocol';
import type { Progress } from './run';
import { type OpenEngine, Shelf } from './shelf';

export interface Platform {
  cores: number;
  sharesMemory: boolean;
  openEngine(choice: EngineChoice, threads: number): Promise<OpenEngine>;
  /** Starts a worker that holds a lane. If that worker dies, its calls reject and `onCrash` is called. */
  spawnLane(onCrash: () => void): LanePort;
}

export interface Outlet {
  /** `load` counts the calls of `load` from 1. Resolves when the page has taken the frame; see `SessionListener`. */
  frame(frame: Frame, load: number): Promise<number | void>;
  failure(message: string): void;
}

type Source = RunConfig | SavedRun;

interface Staged {
  lanes: LanePort[];
  status: EngineStatus;
  progress: Progress[];
  first: Drawn;
  /** The engine that was tried first, and failed. */
  failed?: EngineName;
}

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

function checkSources(sources: Source[]): void {
  if (sources.length < 1 || sources.length > MAX_RUNS) {
    throw new InputError(`An experiment has 1 to ${MAX_RUNS} runs, not ${sources.length}.`);
  }
  const configs = sources.map((source) => ('config' in source ? source.config : source));
  if (configs.some(({ problem }) => problem !== configs[0].problem)) {
    throw new InputError('Runs can only be compared if they solve the same problem.');
  }
  for (const { settings } of configs) parseSettings(settings);
}

export class Scheduler implements Session {
  private readonly shelf: Shelf;
  /** This worker's own comes first. Nested workers are kept from load to load. */
  private lanes: LanePort[];
  private playback: Playback | null = null;
  private loads = 0;
  private loading: Promise<void> | null = null;
  private pauses = 0;
  private slow = false;

  constructor(
    private readonly platform: Platform,
    private readonly outlet: Outlet,
  ) {
    this.shelf = new Shelf((choice) => platform.openEngine(choice, platform.sharesMemory ? platform.cores : 1));
    this.lanes = [new Lane(this.shelf)];
  }

  async load(sources: Source[], choice: EngineChoice, view: View): Promise<void> {
    const load = ++this.loads;
    const overtaken = this.loading;
    const attempt = (async () => {
      if (overtaken) await Promise.all([overtaken, this.unstage()]);
      await nextTask(); // lets in any later load that is already on its way
      if (load === this.loads) await this.replace(load, sources, choice, view);
    })();
    this.loading = Promise.allSettled([attempt]).then(() => {
      if (load === this.loads) this.loading = null;
    });
    await this.loading;
    if (load === this.loads) await attempt;
  }

  async play(): Promise<void> {
    const { pauses } = this;
    await this.onceLoaded((playback) => (pauses === this.pauses ? playback.play() : undefined));
  }

  async pause(): Promise<void> {
    this.pauses++;
    this.playback?.pause();
  }

  async step(): Promise<void> {
    await this.onceLoaded((playback) => playback.step());
  }

  async setSlowMotion(slow: boolean): Promise<void> {
    this.slow = slow;
    this.playback?.setSlowMotion(slow);
  }

  async change(run: number, settings: Partial<Settings>): Promise<void> {
    await this.onceLoaded((playback) => playback.change(run, settings));
  }

  async look(view: View): Promise<void> {
    await this.onceLoaded((playback) => playback.look(view));
  }

  async save(): Promise<SavedRun[]> {
    while (this.loading) await this.loading;
    return this.playback?.save() ?? [];
  }

  /** A call that follows a `load` is meant for the runs that it brings, and lapses if another load overtakes it. */
  private async onceLoaded(act: (playback: Playback) => Promise<void> | void): Promise<void> {
    const { loads } = this;
    if (this.loading) await this.loading;
    if (loads === this.loads && this.playback) await act(this.playback);
  }

  private async replace(load: number, sources: Source[], choice: EngineChoice, view: View): Promise<void> {
    checkSources(sources);
    this.playback?.hold('load', true);
    let staged: Staged;
    try {
      staged = await this.stageOrFallBack(load, sources, choice, view);
      this.checkCurrent(load);
    } catch (error) {
      await this.unstage();
      this.playback?.hold('load', false);
      throw error;
    }
    const { lanes, status, progress, first, failed } = staged;
    this.playback?.close();
    const committed = callAll(this.lanes, (lane) => lane.commit());
    this.playback = new Playback(new Crew(lanes), status, progress, view, first, {
      frame: (frame) => this.outlet.frame(frame, load),
      failure: (error) => {
        this.shelf.discard(status.name);
        this.outlet.failure(messageOf(error));
      },
    });
    this.playback.setSlowMotion(this.slow);
    await committed;
    if (failed) this.shelf.discard(failed);
  }

  private async stageOrFallBack(load: number, sources: Source[], choice: EngineChoice, view: View): Promise<Staged> {
    try {
      return await this.stage(load, sources, choice, view);
    } catch (error) {
      if (error instanceof InputError || isAbandoned(error)) throw error;
      const { name } = (await this.shelf.open(choice)).status;
      if (name === 'cpu') throw error;
      await this.unstage();
      const staged = await this.stage(load, sources, 'cpu', view);
      const notice = `The ${name} engine could not run this, so the CPU does. ${messageOf(error)}`;
      return { ...staged, status: { ...staged.status, notice }, failed: name };
    }
  }

  private async stage(load: number, sources: Source[], choice: EngineChoice, view: View): Promise<Staged> {
    const { status } = await this.shelf.open(choice);
    const { cores, sharesMemory } = this.platform;
    const count = status.name === 'cpu' && !sharesMemory ? Math.min(sources.length, cores) : 1;
    while (this.lanes.length < count) this.spawnLane();
    const lanes = this.lanes.slice(0, count);

    this.checkCurrent(load);
    const hands = await callAll(lanes, (lane, index) =>
      lane.stage(deal(sources, count, index), index === 0 ? choice : 'cpu', view),
    );
    return {
      lanes,
      status: count > 1 ? { ...status, detail: `${status.detail} in each of ${count} workers` } : status,
      progress: gather(hands.map(({ progress }) => progress)),
      first: joinFrames(hands.map(({ frame }) => frame)),
    };
  }

  private checkCurrent(load: number): void {
    if (load !== this.loads) throw new Abandoned();
  }

  private spawnLane(): void {
    const lane = this.platform.spawnLane(() => (this.lanes = this.lanes.filter((other) => other !== lane)));
    this.lanes.push(lane);
  }

  private async unstage(): Promise<void> {
    await Promise.allSettled(this.lanes.map((lane) => lane.unstage()));
  }
}
