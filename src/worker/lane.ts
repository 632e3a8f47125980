/**
 * One worker's share of the runs. The scheduler drives its own lane and those of nested workers through the same
 * calls, so every method is asynchronous and everything that passes through one survives `structuredClone`.
 */
import type { SavedRun } from '../formats/runFile';
import type { Settings } from '../train/settings';
import type { RunConfig } from '../train/state';
import type { HoldReason } from './gate';
import type { Finish } from './projector';
import type { EngineChoice, View } from './protocol';
import type { Progress } from './run';
import type { Shelf } from './shelf';
import { type Report, Team, type TeamFrame } from './team';

/** A lane as it looks from either side of a worker's boundary. */
export type LanePort = Pick<Lane, keyof Lane>;

export class Lane {
  private team = new Team();
  private staged = new Team();

  constructor(private readonly shelf: Shelf) {}

  /** Builds the next runs and draws them, beside the current ones. `commit` or `unstage` follows. */
  async stage(
    sources: (RunConfig | SavedRun)[],
    choice: EngineChoice,
    view: View,
  ): Promise<{ progress: Progress[]; frame: TeamFrame }> {
    const { staged, shelf } = this;
    const opened = await shelf.open(choice);
    await staged.open(sources, opened.engine, await shelf.easelFor(opened));
    return { progress: staged.progress, frame: await staged.draw(view, 'coarse') };
  }

  /** The staged runs, if any, replace the current ones. */
  async commit(): Promise<void> {
    [this.team, this.staged] = [this.staged, this.team];
    await this.unstage();
  }

  async unstage(): Promise<void> {
    const { staged } = this;
    this.staged = new Team();
    await staged.close();
  }

  async advance(until: number): Promise<Report> {
    return this.team.advance(until);
  }

  async step(runs: number[]): Promise<Progress[]> {
    return this.team.each(runs, (run) => run.step());
  }

  async publish(): Promise<void> {
    for (const run of this.team.runs) run.publish();
  }

  async hold(reason: HoldReason, held: boolean): Promise<void> {
    this.team.gate.hold(reason, held);
  }

  /** Makes the `advance` or `step` in hand reject. `rewind` follows. */
  async abandon(): Promise<void> {
    this.team.gate.abandon();
  }

  /** Undoes whatever has not been published. */
  async rewind(): Promise<void> {
    this.team.gate.reopen();
    await this.team.each(this.team.runs.keys(), (run) => run.rewind());
  }

  async change(run: number, settings: Partial<Settings>): Promise<Progress[]> {
    return this.team.each([run], (chosen) => chosen.change(settings));
  }

  async draw(view: View, finish: Finish): Promise<TeamFrame> {
    return this.team.draw(view, finish);
  }

  async save(): Promise<SavedRun[]> {
    return this.team.runs.map((run) => run.save());
  }
}
