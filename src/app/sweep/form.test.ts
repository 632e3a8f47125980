import { expect, test } from 'vitest';
import { fixedSettings, settingsText } from '../../sweep/fixed';
import { medianRun } from '../../sweep/report';
import { cellsOf } from '../../sweep/sweep';
import { readSweepLink } from '../../sweep/sweepLink';
import { formOf, sweepOf } from './form';

const linked = (link) => readSweepLink(link).sweep;

test.each([
  'problem=poisson&vary=optimizer=adam,soap&seed=7',
  'problem=heat&preset=accurate&vary=method=pinn,ga-pinn&vary=J=3,4',
  'method=pinn+pw&vary=e=[1e-3,1e-5],1e-4&vary=nu=0.1,0.2&against=dgm',
])('the form of %s with more seeds is that sweep', (link) => {
  const sweep = linked(link);
  expect(sweepOf({ ...formOf(sweep), seeds: '9' }, sweep)).toEqual({ ...sweep, seeds: 9 });
});

test('a varied setting brings the method that has it, and what is typed holds in every cell', () => {
  const sweep = linked('preset=accurate&method=pinn&seeds=2');
  const form = {
    ...formOf(sweep),
    axes: [{ name: 'discriminatorWidth', values: '4,5' }],
    fixed: { 'constants.nu': '2' },
  };
  const expected = { settings: { method: 'ga-pinn', optimizer: 'soap', constants: { nu: 2 } } };
  expect(cellsOf(sweepOf(form, sweep))).toMatchObject([expected, expected]);
});

test.each([
  [{ seeds: 'ten' }, 'Seeds must be a whole number from 1 to 1000, not "ten".'],
  [{ seeds: '' }, 'Seeds must be a whole number'],
  [{ axes: [{ name: 'width', values: ' ' }] }, 'Give width some values'],
  [{ axes: [{ name: 'width', values: '4,,5' }] }, 'The values of width have an empty one'],
  [{ axes: [{ name: 'constants.nu', values: '4,4' }] }, 'The values of nu have 4 twice'],
])('%j is refused in the words of the form', (typed, message) =>
  expect(() => sweepOf({ ...formOf(), ...typed }, linked('seeds=2'))).toThrow(message),
);

test('the fixed settings are those that act and are not varied', () => {
  const sweep = linked('problem=poisson&width=9&vary=optimizer=adam,soap');
  const texts = Object.fromEntries(fixedSettings(sweep).map(({ name, text }) => [name, text]));
  expect([texts.width, texts.rate, texts.optimizer, texts.q]).toEqual(['9', null, undefined, undefined]);
  expect(settingsText(sweep)).toBe('Quick preset, width 9');
});

test('the median run is that of the measure, and one that diverged ranks last', () => {
  const runs = [{ loss: 0, stop: 'diverged' }, { loss: 3 }, { loss: 1 }].map((outcome, seed) => ({ seed, outcome }));
  expect([medianRun(runs, 'loss').seed, medianRun(runs.slice(1), 'loss').seed]).toEqual([1, 2]);
});
