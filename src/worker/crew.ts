/** The lanes of one load, as a single list of runs. Runs are dealt out like cards: run k is in lane k mod the lanes. */
import type { SavedRun } from '../formats/runFile';
import { settle } from '../pictures/settle';
import type { Settings } from '../train/settings';
import type { LanePort } from './lane';
import type { Timing } from './pace';
import type { Finish } from './projector';
import type { Frame, View } from './protocol';
import type { Progress } from './run';
import type { TeamFrame } from './team';

export const deal = <T>(items: T[], lanes: number, lane: number): T[] => items.filter((_, k) => k % lanes === lane);

export const gather = <T>(hands: T[][]): T[] =>
  hands.flat().map((_, k) => hands[k % hands.length][Math.floor(k / hands.length)]);

export type Drawn = Pick<Frame, 'runs' | 'moments'>;

/** The timeline is that of the run that is furthest, and among equals the sparsest, whose moments the others have too. */
export function joinFrames(frames: TeamFrame[]): Drawn {
  const last = (moments: number[]): number => moments[moments.length - 1];
  const timelines = frames.flatMap(({ moments }) => moments).sort((a, b) => last(b) - last(a) || a.length - b.length);
  return { runs: gather(frames.map(({ runs }) => runs)), moments: timelines[0] };
}

/** Calls every lane, the scheduler's own last, since that one starts to compute at once. */
export async function callAll<T>(lanes: LanePort[], call: (lane: LanePort, index: number) => Promise<T>): Promise<T[]> {
  const calls = [...lanes.keys()].reverse().map((index) => call(lanes[index], index));
  return settle(calls.reverse());
}

export class Crew {
  constructor(private readonly lanes: LanePort[]) {}

  all<T>(call: (lane: LanePort, index: number) => Promise<T>): Promise<T[]> {
    return callAll(this.lanes, call);
  }

  async advance(until: number): Promise<{ progress: Progress[]; timings: Timing[] }> {
    const reports = await this.all((lane) => lane.advance(until));
    return { progress: gather(reports.map(({ runs }) => runs)), timings: reports };
  }

  /** `chosen` has a flag for each run. */
  async step(chosen: boolean[]): Promise<Progress[]> {
    const own = (index: number): number[] => deal(chosen, this.lanes.length, index).flatMap((is, k) => (is ? [k] : []));
    return gather(await this.all((lane, index) => lane.step(own(index))));
  }

  async change(run: number, settings: Partial<Settings>): Promise<Progress> {
    const own = Math.floor(run / this.lanes.length);
    return (await this.lanes[run % this.lanes.length].change(own, settings))[own];
  }

  async draw(view: View, finish: Finish): Promise<Drawn> {
    return joinFrames(await this.all((lane) => lane.draw(view, finish)));
  }

  async save(): Promise<SavedRun[]> {
    return gather(await this.all((lane) => lane.save()));
  }
}
