import { expect, test } from 'vitest';
import { bytesOf, MAX_SHOWN_POINTS, shownTerm } from './snapshot';
import { Timeline, TIMELINE_LIMITS } from './timeline';

const pointsOf = (count) => ({ count, coordinates: [Float64Array.from({ length: count }, (_, n) => n)] });
const shared = pointsOf(100);

function at(iteration, weights = 10, terms = [{ points: shared, logWeights: null }]) {
  const generator = new Float32Array(weights);
  return { iteration, weights: { generator, discriminator: null, found: [] }, terms, checkpoint: { buffers: {} } };
}

function filled(batches, weights, limits = TIMELINE_LIMITS) {
  const timeline = new Timeline(at(0, weights), limits);
  for (let batch = 1; batch <= batches; batch++) timeline.add(at(37 * batch, weights));
  return timeline;
}

const iterationsOf = (timeline) => timeline.snapshots.map(({ iteration }) => iteration);

test('the snapshots are bounded in number and cover the whole run evenly', () => {
  const kept = iterationsOf(filled(3000, 10));
  expect(kept.length).toBeLessThanOrEqual(TIMELINE_LIMITS.count);
  expect(kept.length).toBeGreaterThan(TIMELINE_LIMITS.count / 2);
  expect([kept[0], kept.at(-1)]).toEqual([0, 111_000]);
  const gaps = kept.slice(1, -1).map((iteration, index) => iteration - kept[index]);
  expect(Math.max(...gaps) - Math.min(...gaps)).toBeLessThanOrEqual(2 * 37);
});

test('a large run is bounded in bytes, and keeps only snapshots that a small run has too', () => {
  const limits = { count: 256, bytes: 100_000 };
  const large = filled(1000, 1000, limits);
  expect(bytesOf(large.snapshots)).toBeLessThanOrEqual(limits.bytes);
  expect(large.snapshots.length).toBeGreaterThan(10);
  expect(iterationsOf(filled(1000, 10, limits))).toEqual(expect.arrayContaining(iterationsOf(large)));
  expect(iterationsOf(filled(5, 100_000, limits))).toEqual([0, 185]);
});

test('a view gets the latest snapshot at or before its iteration', () => {
  const timeline = filled(3, 10);
  expect([-1, 36, 37, 1e9].map((iteration) => timeline.at(iteration).iteration)).toEqual([0, 0, 37, 111]);
  const laterPhase = at(111);
  timeline.add(laterPhase);
  expect(iterationsOf(timeline)).toEqual([0, 37, 74, 111]);
  expect(timeline.newest).toBe(laterPhase);
});

test('a million points are shown as one even subset, with their own weights', () => {
  const points = pointsOf(2 ** 20);
  const terms = [{ points, logWeights: Float32Array.from(points.coordinates[0]) }];
  const snapshots = [at(0, 10, terms), at(1, 10, terms)];
  const { count, points: shown, logWeights } = shownTerm(terms[0]);
  expect([count, shown.count]).toEqual([2 ** 20, MAX_SHOWN_POINTS]);
  expect([...logWeights]).toEqual([...shown.coordinates[0]]);
  expect(shown.coordinates[0].every((index, n) => Math.floor(index / 256) === n)).toBe(true);
  expect(new Set(shown.coordinates[0].map((index) => index % 1024)).size).toBeGreaterThan(900);
  expect(bytesOf(snapshots)).toBe(2 * (4 * 2 ** 20 + 40));
  expect(bytesOf([snapshots[0], at(1)])).toBe(4 * 2 ** 20 + 2 * 40 + 8 * shared.count);
});
