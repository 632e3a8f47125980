/** The runs of one load that share a lane. They take turns on its engine. */
import type { Engine } from '../engine/contract';
import { Easel } from '../pictures/easel';
import type { SavedRun } from '../formats/runFile';
import { settle } from '../pictures/settle';
import type { RunConfig } from '../train/state';
import { Abandoned, Gate } from './gate';
import type { Timing } from './pace';
import type { Finish } from './projector';
import type { RunFrame, View } from './protocol';
import { type Progress, Run } from './run';

export interface Report extends Timing {
  runs: Progress[];
}

export interface TeamFrame {
  runs: RunFrame[];
  /** Each run's timeline. */
  moments: number[][];
}

export class Team {
  readonly runs: Run[] = [];
  readonly gate = new Gate();
  /** Never held: it lets a long drawing hear messages, and ends it on closing. */
  private readonly drawingGate = new Gate();
  private readonly working = new Set<Promise<unknown>>();
  private easel?: Easel;
  private closed = false;

  open(sources: (RunConfig | SavedRun)[], engine: Engine, drawsOn: Engine): Promise<void> {
    this.easel = new Easel(drawsOn, this.drawingGate.yieldControl);
    const workshop = { engine, gate: this.gate, easel: this.easel };
    return this.track(async () => {
      for (const source of sources) this.runs.push(await Run.open(workshop, source));
    });
  }

  get progress(): Progress[] {
    return this.runs.map(({ progress }) => progress);
  }

  advance(until: number): Promise<Report> {
    return this.track(async () => {
      const total = { training: 0, reading: 0, turns: 0 };
      for (const run of this.runs) {
        await this.gate.yieldControl();
        const { training, reading, turns } = await run.advance(until);
        total.training += training;
        total.reading += reading;
        total.turns += turns;
      }
      return { ...total, runs: this.progress };
    });
  }

  /** Does something to each of some runs in turn. */
  each(indices: Iterable<number>, act: (run: Run) => Promise<void>): Promise<Progress[]> {
    return this.track(async () => {
      for (const index of indices) await act(this.runs[index]);
      return this.progress;
    });
  }

  /** Training is held meanwhile, so that drawing never counts among a run's seconds. */
  draw(view: View, finish: Finish): Promise<TeamFrame> {
    return this.track(async () => {
      this.gate.hold('draw', true);
      try {
        const moments = this.runs.map((run) => run.moments);
        return { moments, runs: await settle(this.runs.map((run) => run.draw(view, finish))) };
      } finally {
        this.gate.hold('draw', false);
      }
    });
  }

  /** Ends the work in hand at its next breath, and then frees the machines. */
  async close(): Promise<void> {
    this.closed = true;
    this.gate.abandon();
    this.drawingGate.abandon();
    await Promise.allSettled(this.working);
    for (const run of this.runs.splice(0)) run.dispose();
    this.easel?.dispose();
  }

  private async track<T>(work: () => Promise<T>): Promise<T> {
    if (this.closed) throw new Abandoned();
    const result = work();
    this.working.add(result);
    try {
      return await result;
    } finally {
      this.working.delete(result);
    }
  }
}
