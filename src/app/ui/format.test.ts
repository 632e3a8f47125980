import { expect, test } from 'vitest';
import { tickTexts } from './format';

test.each([
  [
    [-0.5, 0, 0.5],
    ['−0.5', '0', '0.5'],
  ],
  [
    [1995, 2000, 2005],
    ['1995', '2000', '2005'],
  ],
  [
    [293.15, 293.2],
    ['293.15', '293.2'],
  ],
  [
    [1700000000, 1700000020, 1700000040],
    ['1.7e9', '+20', '+40'],
  ],
])('the ticks %j read differently, and rightly', (values, texts) => expect(tickTexts(values)).toEqual(texts));
