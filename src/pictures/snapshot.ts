/** What the timeline keeps of a run at one iteration: enough to draw any view, and to go on from there. */
import { sum } from 'd3-array';
import { selectPoints } from '../problem/points';
import type { Points } from '../problem/problem';
import type { Setup } from '../train/setup';
import type { Checkpoint, Snapshot } from '../train/state';

export const MAX_SHOWN_POINTS = 4096;

export interface KeptSnapshot extends Snapshot {
  /** That of the run's stage. */
  setup: Setup;
  checkpoint: Checkpoint;
  /** The last row of the log. */
  logged: Record<string, number>;
}

/** `points` are all `count` of the term's points, or an even subset. */
export interface ShownTerm {
  count: number;
  points: Points;
  logWeights: Float32Array | null;
}

const GOLDEN = (Math.sqrt(5) - 1) / 2;
const subsets = new WeakMap<Points, { indices: Uint32Array; points: Points }>();

/** One point from each stretch of indices. Its place in the stretch wanders, since a fixed stride would stripe a grid. */
function subsetOf(points: Points): { indices: Uint32Array; points: Points } {
  const known = subsets.get(points);
  if (known) return known;
  const edge = (n: number): number => Math.floor((n * points.count) / MAX_SHOWN_POINTS);
  const indices = new Uint32Array(MAX_SHOWN_POINTS).map(
    (_, n) => edge(n) + Math.floor(((n * GOLDEN) % 1) * (edge(n + 1) - edge(n))),
  );
  const subset = { indices, points: selectPoints(points, indices) };
  subsets.set(points, subset);
  return subset;
}

export function shownTerm({ points, logWeights }: Snapshot['terms'][number]): ShownTerm {
  const { count } = points;
  if (count <= MAX_SHOWN_POINTS) return { count, points, logWeights };
  const { indices, points: subset } = subsetOf(points);
  const select = (all: Float32Array): Float32Array => new Float32Array(indices.length).map((_, n) => all[indices[n]]);
  return { count, points: subset, logWeights: logWeights && select(logWeights) };
}

/** The memory that a run's snapshots hold. Points count only when they are redrawn. */
export function bytesOf(snapshots: readonly KeptSnapshot[]): number {
  const arrays = snapshots.flatMap(({ weights, checkpoint, terms }, index) => [
    weights.generator,
    weights.discriminator,
    ...Object.values(checkpoint.buffers),
    ...terms.flatMap(({ points, logWeights }, term) => {
      const isRedrawn = index > 0 && points !== snapshots[index - 1].terms[term].points;
      return [logWeights, ...(isRedrawn ? [...points.coordinates, ...(points.normals ?? [])] : [])];
    }),
  ]);
  return sum(arrays, (array) => array?.byteLength);
}
