/**
 * The runs that take turns on one worker's engine. A group may live in a nested worker, so every method is
 * asynchronous and everything that passes through one survives `structuredClone`.
 */
import type { Quality } from '../pictures/painter';
import { Slices } from '../pictures/slice';
import { Evaluator } from '../train/evaluator';
import { Run, type RunSource, type SavedRun } from '../train/run';
import type { Settings } from '../train/settings';
import { settle } from '../train/settle';
import type { BatchCost } from './batchSize';
import type { EngineCache } from './engineCache';
import { Aborted, type HoldReason, PauseController } from './pauseController';
import type { EngineChoice, RunFrame, View } from './protocol';
import { type Progress, WatchedRun } from './watchedRun';

/** A group as it looks from either side of a worker's boundary. */
export type GroupPort = Pick<RunGroup, keyof RunGroup>;

export interface DrawnRun {
  frame: RunFrame;
  /** The iterations that its timeline has. */
  snapshots: number[];
}

export class RunGroup {
  private readonly runs: WatchedRun[] = [];
  private readonly training = new PauseController();
  /** Never held: it lets a long drawing hear messages, and ends it on closing. */
  private readonly drawing = new PauseController();
  private readonly working = new Set<Promise<unknown>>();
  private readonly owned: { dispose(): void }[] = [];
  private closed = false;

  constructor(private readonly engines: EngineCache) {}

  open(sources: RunSource[], choice: EngineChoice): Promise<Progress[]> {
    return this.track(async () => {
      const engines = await this.engines.choose(choice);
      const evaluator = new Evaluator(engines.drawing, this.drawing.yieldControl);
      const slices = new Slices(this.drawing.yieldControl);
      const { yieldControl, now } = this.training;
      this.owned.push(evaluator);
      for (const source of sources) {
        await yieldControl();
        const run = await Run.open(engines.training, evaluator, source, { yieldControl, now });
        this.owned.push(run);
        this.runs.push(await WatchedRun.watch(run, slices));
      }
      return this.progress;
    });
  }

  advance(until: number): Promise<{ progress: Progress[]; cost: BatchCost }> {
    const { now, yieldControl } = this.training;
    return this.track(async () => {
      const due = this.runs.filter(({ progress }) => !progress.stopped && progress.iteration < until);
      const cost = { training: 0, reading: 0, turns: due.length };
      for (const run of due) {
        await yieldControl();
        const start = now();
        await run.train(until);
        const trained = now();
        await run.read();
        cost.training += trained - start;
        cost.reading += now() - trained;
      }
      return { progress: this.progress, cost };
    });
  }

  /** `chosen` has a flag for each run. */
  step(chosen: boolean[]): Promise<Progress[]> {
    return this.track(async () => {
      for (const run of this.runs.filter((_, index) => chosen[index])) await run.step();
      return this.progress;
    });
  }

  change(index: number, settings: Partial<Settings>): Promise<Progress> {
    return this.track(async () => {
      await this.runs[index].change(settings);
      return this.runs[index].progress;
    });
  }

  async publish(): Promise<void> {
    for (const run of this.runs) run.publish();
  }

  async hold(reason: HoldReason, held: boolean): Promise<void> {
    this.training.hold(reason, held);
  }

  /** Makes the `advance` or `step` under way reject. `rewind` follows. */
  async abort(): Promise<void> {
    this.training.abort();
  }

  /** Undoes whatever has not been published. */
  rewind(): Promise<void> {
    return this.track(async () => {
      this.training.reopen();
      for (const run of this.runs) await run.rewind();
    });
  }

  /** Training is held meanwhile, so that drawing never counts among a run's seconds. */
  draw(view: View, quality: Quality): Promise<DrawnRun[]> {
    const drawOne = async (run: WatchedRun): Promise<DrawnRun> => ({
      snapshots: run.timeline.snapshots.map(({ iteration }) => iteration),
      frame: await run.draw(view, quality),
    });
    return this.track(async () => {
      this.training.hold('draw', true);
      return settle(this.runs.map(drawOne)).finally(() => this.training.hold('draw', false));
    });
  }

  async save(iteration: number | null): Promise<SavedRun[]> {
    return this.runs.map((run) => run.save(iteration));
  }

  /** Ends the work under way when it next yields, and then frees the engine's memory. */
  async close(): Promise<void> {
    this.closed = true;
    this.training.abort();
    this.drawing.abort();
    await Promise.allSettled(this.working);
    for (const part of this.owned.splice(0)) part.dispose();
    this.runs.length = 0;
  }

  private get progress(): Progress[] {
    return this.runs.map(({ progress }) => progress);
  }

  private async track<T>(work: () => Promise<T>): Promise<T> {
    if (this.closed) throw new Aborted();
    const result = work();
    this.working.add(result);
    return result.finally(() => this.working.delete(result));
  }
}
