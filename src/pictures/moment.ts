/** What is kept of a run at one time: enough to draw any view, and no larger for a million points than for 4,096. */
import { selectPoints } from '../problem/points';
import type { Points } from '../problem/problem';
import type { Score, Snapshot, Weights } from '../train/state';

export const MAX_SHOWN_POINTS = 4096;

export interface Moment {
  iteration: number;
  seconds: number;
  weights: Weights;
  /** `points` are all `count` of the term's points, or an even subset. */
  terms: { count: number; points: Points; logWeights: Float32Array | null }[];
  /** The last row of the log. */
  logged: Record<string, number>;
  /** Filled in when it is first needed. */
  score?: Score | null;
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

export function momentOf({ terms, ...snapshot }: Snapshot, logged: Moment['logged']): Moment {
  const shown = terms.map(({ points, logWeights }) => {
    const { count } = points;
    if (count <= MAX_SHOWN_POINTS) return { count, points, logWeights };
    const { indices, points: subset } = subsetOf(points);
    const select = (all: Float32Array): Float32Array => new Float32Array(indices.length).map((_, n) => all[indices[n]]);
    return { count, points: subset, logWeights: logWeights && select(logWeights) };
  });
  return { ...snapshot, terms: shown, logged };
}

/** The memory that a run's moments hold. Points count once for as long as they stay the same. */
export function bytesOf(moments: readonly Moment[]): number {
  let bytes = 0;
  moments.forEach(({ weights, terms }, index) => {
    bytes += weights.generator.byteLength + (weights.discriminator?.byteLength ?? 0);
    terms.forEach(({ points, logWeights }, term) => {
      bytes += logWeights?.byteLength ?? 0;
      if (index > 0 && points === moments[index - 1].terms[term].points) return;
      bytes += points.coordinates[0].byteLength * (points.coordinates.length + (points.normals?.length ?? 0));
    });
  });
  return bytes;
}
