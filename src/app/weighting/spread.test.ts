import { expect, test } from 'vitest';
import { cellAt, centres } from '../plot/ranges';
import { binCounts, BINS } from './bins';
import { byClass } from './classes';
import { spread } from './spread';

const side = centres(30, [0, 1]);
const xs = side.flatMap(() => side);
const ys = side.flatMap((y) => side.map(() => 10 * y));

test('the heatmap holds the local mean of the weights, the right way up', () => {
  const grid = spread(
    xs,
    ys,
    xs.map((x, index) => x - ys[index]),
    [
      [0, 1],
      [0, 10],
    ],
  );
  expect(cellAt(grid, 0.8, 0.2)).toBeCloseTo(0.8 - 2, 0);
  expect(cellAt(grid, 0.2, 0.8)).toBeCloseTo(0.2 - 8, 0);
});

test('equal weights give an even heatmap, whatever else is not finite', () => {
  const { values } = spread(
    xs,
    ys,
    xs.map((_, index) => (index === 77 ? -Infinity : 0.25)),
    [
      [0, 1],
      [0, 10],
    ],
  );
  for (const value of values) expect(value).toBeCloseTo(0.25, 6);
});

test('a point exactly at the level is easy', () => {
  const [easy, hard] = byClass([1, 2, 3], [0, 0, 0], [0.25, 0.5, 0.75], 0.5, 2);
  expect([easy.xs, hard.xs]).toEqual([[1, 2], [3]]);
});

test('the histogram counts every residual, also zero and the huge', () => {
  const counts = binCounts(Float32Array.of(0, 1e-30, 2e-6, 1e9, Infinity), [-14, 2]);
  expect([counts[0], counts[33], counts[BINS - 1]]).toEqual([2, 1, 2]);
});
