import { expect, test } from 'vitest';
import { typed } from '../../experiment/numberText';
import { settingFromText } from '../../experiment/validate';
import { SETTING_NAMES, SETTINGS } from '../../train/settings';
import { stopsAround, stopsBetween } from './stops';

test.each(SETTING_NAMES.filter((name) => 'min' in SETTINGS[name].range))(
  'each stop of %s is valid as it is shown',
  (name) => {
    const stops = stopsBetween(SETTINGS[name].range);
    expect(stops.length).toBeGreaterThan(10);
    expect(stops).toEqual([...new Set(stops)].sort((a, b) => a - b));
    for (const stop of stops) expect([settingFromText(name, typed(stop))].flat()).toEqual([stop]);
  },
);

test.each([5, -2, 0, 0.01 / Math.PI])('the slider of a constant %d has that stop once', (value) => {
  const stops = stopsAround(value);
  expect(stops).toEqual([...new Set(stops)].sort((a, b) => a - b));
  expect(stops).toContain(value);
  expect(stops.at(-1)).toBeGreaterThan(value);
});
