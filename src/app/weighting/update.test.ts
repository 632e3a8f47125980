import { expect, test } from 'vitest';
import { alphaOf, countsText, outcomeText, splitAt } from './update';

/** Four points whose weights are 0.1, 0.2, 0.3 and 0.4. */
const term = {
  count: 4,
  squaredResiduals: Float32Array.of(1, 2, 3, 4),
  logWeights: Float32Array.of(0.4, 0.8, 1.2, 1.6).map(Math.log),
};

test.each([
  [0.5, '0 easy and 4 hard.', 1, 0, 'Every point is hard'],
  [2, '2 easy and 2 hard.', 0.7, 0.1 * Math.log(3 / 7), 'the easy points gain'],
  [3, '3 easy and 1 hard.', 0.4, 0.1 * Math.log(6 / 4), 'the hard points gain'],
  [9, '4 easy and 0 hard.', 0, 0, 'Every point is easy'],
])('at e = %d the counts, ρ, α and the sentence agree', (e, counts, rho, alpha, sentence) => {
  const split = splitAt(term, e);
  expect(countsText(split)).toBe(counts);
  expect(split.rho).toBeCloseTo(rho, 6);
  expect(alphaOf(split, 0.1)).toBeCloseTo(alpha, 6);
  expect(outcomeText(split, 0.1)).toContain(sentence);
});

test('with q = 0 no point gains weight', () => {
  expect(alphaOf(splitAt(term, 3), 0)).toBe(0);
  expect(outcomeText(splitAt(term, 3), 0)).toBe('q is 0, so the weights stay as they are.');
});

test('counts of a subset say so', () => {
  const split = splitAt({ ...term, count: 7000 }, 9);
  expect(countsText(split)).toBe('4 easy and 0 hard, among 4 of the 7,000 points.');
  expect(outcomeText(split, 0.1)).toBe('Every point on show is easy.');
});
