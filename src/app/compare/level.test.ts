import { expect, test } from 'vitest';
import type { RunFrame } from '../../worker/protocol';
import { commonLevel, effortTo } from './level';
import { stopShown } from './shown';

/** A run that stopped at iteration 30, as it is shown at `iteration`. */
const runAt = (iteration: number, loss: number, values = [8, 4, 2, 1]) =>
  ({
    iteration: 30,
    stop: { reason: 'loss', message: '' },
    curves: {
      loss: {
        iteration: Float64Array.of(0, 10, 20, 30),
        seconds: Float64Array.of(0, 1, 2, 3),
        values: Float32Array.from(values),
      },
    },
    picture: { iteration, seconds: iteration / 10 + 0.25, loss },
  }) as unknown as RunFrame;

test('looking back, the level and the effort use what was known then, with the loss on the card', () => {
  expect(commonLevel([runAt(15, 3), runAt(15, 2.5)])).toBe(3);
  expect(effortTo(runAt(15, 3), 3)).toMatchObject({ iteration: 15, seconds: 1.75 });
  expect(effortTo(runAt(15, 3), 4)).toMatchObject({ iteration: 10, seconds: 1 });
  expect(effortTo(runAt(15, 3), 1)).toBeUndefined();
});

test('where the level stopped a run, the effort is its whole time', () => {
  expect(effortTo(runAt(30, 1), 1)).toMatchObject({ iteration: 30, seconds: 3.25 });
});

test('a run with no finite loss does not set the level', () => {
  expect(commonLevel([runAt(0, NaN, []), runAt(30, 1)])).toBe(1);
});

test('a run has not stopped until the timeline gets there', () => {
  expect([stopShown(runAt(15, 3)), stopShown(runAt(30, 1))?.reason]).toEqual([null, 'loss']);
});
