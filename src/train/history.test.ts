import fc from 'fast-check';
import { expect, test } from 'vitest';
import { History, MAX_CURVE_LENGTH } from './history';

const wave = (n) => Math.fround(1 + Math.sin(n * n) / 2);

function logOf(from, to, value = wave) {
  const iteration = Float64Array.from({ length: to - from }, (_, row) => from + row);
  return {
    iteration,
    seconds: iteration.map((n) => n / 100),
    series: { loss: iteration.map((n) => Math.fround(value(n))) },
  };
}

function curveOf(log) {
  const history = new History();
  history.append(log);
  return history.curves().loss;
}

test('a short run is kept whole', () => {
  const { iteration, seconds, series } = logOf(0, 500);
  expect(curveOf(logOf(0, 500))).toEqual({ iteration, seconds, values: series.loss });
});

test('a long run is bounded, and keeps its spikes, its first value and its newest', () => {
  const spikes = { 12_345: 1e6, 12_346: 2 ** -30, 777_777: 50 };
  const curve = curveOf(logOf(0, 1_000_001, (n) => spikes[n] ?? wave(n)));
  expect(curve.values.length).toBeLessThanOrEqual(MAX_CURVE_LENGTH);
  expect(curve.values.length).toBeGreaterThan(MAX_CURVE_LENGTH / 2);
  for (const [n, value] of Object.entries(spikes)) expect(curve.values[curve.iteration.indexOf(+n)]).toBe(value);
  expect([curve.iteration[0], curve.iteration.at(-1), curve.values.at(-1)]).toEqual([0, 1e6, wave(1e6)]);
});

test('batching, looking and resuming change nothing', () => {
  const batches = fc.array(fc.tuple(fc.integer({ min: 1, max: 3000 }), fc.boolean()), { minLength: 1, maxLength: 12 });
  const tied = (n) => Math.round(8 * wave(n));
  fc.assert(
    fc.property(batches, fc.constantFrom(wave, tied), (plan, value) => {
      let history = new History();
      let done = 0;
      for (const [length, resume] of plan) {
        history.append(logOf(done, (done += length), value));
        if (resume) history = new History(history.curves());
      }
      expect(history.curves().loss).toEqual(curveOf(logOf(0, done, value)));
    }),
    { numRuns: 30 },
  );
});

test('values that do not exist are left out, and a note replaces one of the same iteration', () => {
  expect([...curveOf(logOf(0, 4, (n) => [NaN, 1, Infinity, 2][n])).iteration]).toEqual([1, 3]);
  const history = new History();
  for (const [iteration, value] of [
    [0, 1],
    [10, 0.5],
    [10, 0.25],
  ])
    history.note('nrmse', iteration, 0, value);
  expect([...history.curves().nrmse.values]).toEqual([1, 0.25]);
});
