import { expect, test } from 'vitest';
import { coordinateText } from './format';

test.each([
  [0.6000001, 0, 1, '0.6'],
  [-0.0004, -1, 1, '0'],
  [305.43, 300, 320, '305.4'],
  [0.000333, 0, 0.001, '3.3e−4'],
  [1700000031.2, 1700000000, 1700000060, '1.7000000312e9'],
])('%d in [%d, %d] is written %s', (value, lower, upper, text) => {
  expect(coordinateText(value, [lower, upper])).toBe(text);
});
