/**
 * Spreads an experiment's runs over workers: run k is in group k mod the groups. Where threads share memory, or a GPU
 * trains, there is one group. Otherwise each core has its own, all but the first in nested workers.
 */
import { range } from 'd3-array';
import type { Quality } from '../pictures/painter';
import { InputError } from '../problem/problem';
import type { RunSource } from '../train/run';
import { settle } from '../train/settle';
import type { EngineCache } from './engineCache';
import type { EngineChoice, EngineStatus, Frame, View } from './protocol';
import { type GroupPort, RunGroup } from './runGroup';
import type { Progress } from './watchedRun';

export interface Platform {
  engines: EngineCache;
  /** How many groups can train at once on the CPU. */
  cpuGroups: number;
  /** A new group in the nested worker of that number, counted from 1. */
  nestedGroup(worker: number): GroupPort;
}

export type Drawn = Pick<Frame, 'runs' | 'snapshots'>;

export interface OpenGroups {
  groups: GroupPort[];
  engine: EngineStatus;
  progress: Progress[];
  first: Drawn;
}

export const shareOf = <T>(items: T[], groups: number, group: number): T[] =>
  items.filter((_, k) => k % groups === group);

/** The inverse of `shareOf`. */
export const inRunOrder = <T>(shares: T[][]): T[] =>
  shares.flat().map((_, k) => shares[k % shares.length][Math.floor(k / shares.length)]);

/** The first group is called last, since it is in this worker and starts to compute at once. */
export const callAll = <T>(groups: GroupPort[], call: (group: GroupPort, index: number) => Promise<T>): Promise<T[]> =>
  settle(
    [...groups.keys()]
      .reverse()
      .map((index) => call(groups[index], index))
      .reverse(),
  );

/** The timeline is that of the run that is furthest, and among equals the sparsest, whose snapshots the others have too. */
export async function drawAll(groups: GroupPort[], view: View, quality: Quality): Promise<Drawn> {
  const drawn = inRunOrder(await callAll(groups, (group) => group.draw(view, quality)));
  const last = (iterations: number[]): number => iterations[iterations.length - 1];
  const [snapshots] = drawn.map((run) => run.snapshots).sort((a, b) => last(b) - last(a) || a.length - b.length);
  return { runs: drawn.map(({ frame }) => frame), snapshots };
}

export const closeAll = (groups: GroupPort[]): Promise<unknown> =>
  Promise.allSettled(groups.map((group) => group.close()));

async function openOn(platform: Platform, sources: RunSource[], engine: EngineStatus, view: View): Promise<OpenGroups> {
  const count = engine.name === 'cpu' ? Math.min(sources.length, platform.cpuGroups) : 1;
  const groups = range(count).map((index) =>
    index > 0 ? platform.nestedGroup(index) : new RunGroup(platform.engines),
  );
  try {
    const shares = await callAll(groups, (group, index) => group.open(shareOf(sources, count, index), engine.name));
    return {
      groups,
      engine: count > 1 ? { ...engine, detail: `${engine.detail} in each of ${count} workers` } : engine,
      progress: inRunOrder(shares),
      first: await drawAll(groups, view, 'coarse'),
    };
  } catch (error) {
    await closeAll(groups);
    throw error;
  }
}

/** Builds the runs and draws them. If a GPU cannot, the CPU does, and the engine's notice says why. */
export async function openGroups(
  platform: Platform,
  sources: RunSource[],
  choice: EngineChoice,
  view: View,
): Promise<OpenGroups> {
  const { status } = await platform.engines.choose(choice);
  try {
    return await openOn(platform, sources, status, view);
  } catch (error) {
    if (error instanceof InputError || status.name === 'cpu') throw error;
    platform.engines.discard(status.name);
    const notice = `The ${status.name} engine could not run this, so the CPU does. ${(error as Error).message}`;
    return openOn(platform, sources, { ...(await platform.engines.choose('cpu')).status, notice }, view);
  }
}
