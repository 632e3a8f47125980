import { expect, test } from 'vitest';
import { binCounts, BINS, decadesOf } from './bins';

const run = (squares: Iterable<number>, firstLoss?: number) =>
  ({
    curves: firstLoss === undefined ? {} : { 'loss.0': { values: [firstLoss] } },
    picture: { terms: [{ squaredResiduals: Float64Array.from(squares) }] },
  }) as unknown as Parameters<typeof decadesOf>[0];

test.each([1e40, 1e6, 1, 1e-50])('residuals that start near %s are spread over the histogram', (size) => {
  const squares = Float64Array.of(size, size * 1e-3, size * 1e-6);
  const counts = binCounts(squares, decadesOf(run(squares), 0));
  expect([Math.max(...counts), counts[0], counts[BINS - 1]]).toEqual([1, 0, 0]);
});

test('the axis holds still as the residuals fall, and is the usual one for residuals of zero', () => {
  expect(decadesOf(run([1e31], 3e39), 0)).toEqual(decadesOf(run([3e39]), 0));
  expect(decadesOf(run([0]), 0)).toEqual([-14, 2]);
});
