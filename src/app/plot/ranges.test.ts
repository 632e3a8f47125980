import { expect, test } from 'vitest';
import { extent, scaleFor } from './ranges';

test('signed data get a diverging scale about zero, and other data a sequential one', () => {
  expect(scaleFor('value', [-0.4, 1.0002])).toEqual({ map: 'value', range: [-1, 1] });
  expect(scaleFor('value', [-1e-9, 0.0506])).toEqual({ map: 'sequential', range: [0, 0.06] });
  expect(scaleFor('value', [-7, -1])).toEqual({ map: 'sequential', range: [-8, 0] });
  expect(scaleFor('value', [300, 320])).toEqual({ map: 'sequential', range: [300, 320] });
});

test('a field with no finite value still has a scale', () => {
  expect(scaleFor('value', extent([[NaN, Infinity]])).range).toEqual([-1, 1]);
});
