import { expect, test } from 'vitest';
import { randomStream } from '../problem/random';
import { bandOf, ratioText } from './report';
import { compare, medianOf, studentT, tallyOf } from './statistics';
import { addLosses, fluctuationOf, marks, NO_PROGRESS } from './trial';

/** A run for each seed: an error, or the fields of its outcome. */
const runs = (...list) =>
  list.map((each, seed) => ({
    cell: 0,
    seed,
    outcome: { stop: 'steps', ...(typeof each === 'object' ? each : { nrmse: each }) },
  }));
const DIVERGED = { stop: 'diverged', nrmse: 1e-9, iterations: 3 };

test.each([
  [1, 12.7062],
  [4, 2.7764],
  [6, 2.4469],
  [10, 2.2281],
  [30, 2.0423],
  [1000, 1.9623],
])("Student's t for %i degrees of freedom", (nu, tabulated) =>
  expect(Math.abs(studentT(nu) - tabulated)).toBeLessThan(0.002),
);

test('pairs cancel what the seeds share', () => {
  const { ratio, interval, verdict } = compare(runs(0.5, 25, 1000), runs(1, 100, 8000), 'nrmse');
  const margin = 2 ** ((0.95 * Math.sqrt(2 / (1 - 0.95 ** 2))) / Math.sqrt(3)); // t has a closed form for two degrees of freedom
  expect([ratio, ...interval]).toEqual([0.25, 0.25 / margin, 0.25 * margin].map((value) => expect.closeTo(value, 9)));
  expect(verdict).toBe('no clear difference');
  expect(compare(runs(0.5, 51, 4100), runs(1, 100, 8000), 'nrmse').verdict).toBe('better');
  expect(compare(runs(1, 100, 8000), runs(0.5, 51, 4100), 'nrmse').verdict).toBe('worse');
});

test('one pair has no verdict, equal runs have no difference, and no pair has no comparison', () => {
  expect(compare(runs(1), runs(100, 100), 'nrmse')).toMatchObject({
    pairs: 1,
    interval: null,
    verdict: 'no clear difference',
  });
  expect(compare(runs(1, 2), runs(1, 2), 'nrmse')).toMatchObject({ ratio: 1, verdict: 'no clear difference' });
  expect(compare(runs(1), [], 'nrmse')).toBeNull();
  expect(compare(runs({ nrmse: null }), runs({ nrmse: null }), 'nrmse')).toBeNull();
});

test('the interval holds the true ratio 95% of the time', () => {
  const { normal } = randomStream(1, 'coverage');
  const covered = Array.from({ length: 4000 }, () => {
    const luck = Array.from({ length: 5 }, () => Math.exp(normal()));
    const [low, high] = compare(
      runs(...luck.map((shared) => 2 * shared * Math.exp(normal() / 2))),
      runs(...luck),
      'nrmse',
    ).interval;
    return low < 2 && 2 < high;
  });
  expect(Math.abs(covered.filter(Boolean).length / 4000 - 0.95)).toBeLessThan(0.012);
});

test('a run that diverged or missed the level is counted, and never looks good', () => {
  const sound = { stop: 'loss', nrmse: 1, iterations: 100 };
  for (const measure of ['nrmse', 'iterations'])
    expect(compare(runs(DIVERGED, DIVERGED), runs(sound, sound), measure)).toMatchObject({
      pairs: 2,
      verdict: 'worse',
    });
  expect(medianOf(runs(1, 2, DIVERGED), 'nrmse')).toBe(2);
  expect(medianOf(runs(1, DIVERGED), 'nrmse')).toBe(Infinity);
  expect(tallyOf(runs(sound, 1, DIVERGED), 1e-3)).toEqual({ runs: 3, diverged: 1, missed: 1 });
  expect(tallyOf(runs(1), null).missed).toBe(0);
});

test('a ratio is never rounded onto 1', () =>
  expect(ratioText({ ratio: 1.0123, interval: [0.9996, 24.68] })).toBe('1.01× (0.9996 to 25)'));

test('fluctuation is 1 for a falling loss, and the mean excess over the best so far otherwise', () => {
  const of = (losses) => {
    const progress = structuredClone(NO_PROGRESS);
    addLosses(progress, losses);
    return fluctuationOf(progress);
  };
  expect(of([9, 4, 1])).toBe(1);
  expect(of([1, 4, 0.1, 0.4])).toBeCloseTo(2);
});

test('a run that has stopped stays in the band', () => {
  const band = bandOf(
    runs(...[[8], [4, 2, 1], [6, 5, 4]].map((loss) => ({ iterations: loss.length, curves: { loss } }))),
    'loss',
  );
  expect(band).toMatchObject({ iteration: marks(3), median: [6, 5, 4] });
  expect(band.high[2]).toBeCloseTo(7.2);
});
