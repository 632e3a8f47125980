import { expect, test } from 'vitest';
import { batchAfter } from './batchSize';

/** The batch that a device settles on, if each wait for it costs `latency` milliseconds. */
function settled(iterationMs, latency, batch = 1) {
  for (let round = 0; round < 30; round++) {
    batch = batchAfter(batch, [{ training: batch * iterationMs + 2 * latency, reading: 2 * latency, turns: 1 }]);
  }
  return batch;
}

test('batches are sized by time', () => {
  expect(settled(5, 0)).toBe(12);
  expect(settled(0.01, 0)).toBe(6000);
  expect(settled(2000, 0, 1000)).toBe(1);
});

test.each([3, 16, 100])('read-backs of %d ms lengthen the batch until they no longer dominate', (latency) => {
  expect(settled(0.2, latency) * 0.2).toBeGreaterThan(3 * 4 * latency);
});

test('six runs in one lane get a longer batch than two', () => {
  const after = (turns) => batchAfter(10, [{ training: 60, reading: 0, turns }]);
  expect([after(2), after(6)]).toEqual([10, 20]);
});

test('the slowest lane sets the pace', () => {
  const lanes = [0, 30, 120].map((training) => ({ training, reading: 0, turns: 1 }));
  expect(batchAfter(10, lanes)).toBe(5);
});
