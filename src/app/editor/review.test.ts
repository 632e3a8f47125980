import { expect, test } from 'vitest';
import { openingExperiment, withSettings } from '../../experiment/experiment';
import { NAMED_PROBLEMS } from '../../problem/builtin';
import { filesOf, withFile, withRestored, withRole } from './csvFiles';
import { review } from './review';
import { runningText } from './touchUp';

const { burgers, heat, kdv } = NAMED_PROBLEMS;
const ROD = 'domain t, x in [0, 1]\nunknown u\nlet a = 1\nequation u_t = a*u_xx\nat t = 0: u = x\nat x = 1: u = 1';
const running = (text, settings = () => ({}), preset = undefined) =>
  withSettings(openingExperiment(text, preset), (own, run) => ({ ...own, ...settings(run) }));
const edited = (present, from, to) => review(runningText(present).replace(from, to), filesOf(present), present);
const settingsOf = ({ configs }) => configs.map(({ settings }) => settings);

test.each(['quick', 'paper'])('a condition added to a built-in problem keeps its %s runs', (preset) => {
  const present = running(heat, () => ({ seed: 5 }), preset);
  expect(settingsOf(edited(present, /$/, 'on boundary: u = 0').experiment)).toEqual(settingsOf(present));
});

test('another problem starts on its own preset', () => {
  expect(edited(running(burgers), 'u*u_x', 'u').experiment.preset).toBe('accurate');
  expect(
    edited(
      running(burgers, () => ({ seed: 5 })),
      /^[^]*$/,
      `${kdv}#`,
    ).change,
  ).toBe('problem');
  expect(edited(running(ROD), /x/g, 'y').change).toBe('problem');
});

test('a term keeps its weight when another is put before it', () => {
  const present = running(ROD, () => ({ lambda: [1, 20, 3] }));
  expect(settingsOf(edited(present, 'at t', 'at x = 0: u = 0\nat t').experiment)[0].lambda).toEqual([1, 3, 20, 3]);
});

test('a constant that the runs share is in the text, and one in which they differ holds until it is typed over', () => {
  const shared = running(burgers, () => ({ constants: { nu: 0.02 } }));
  expect(edited(shared, 'Burgers', 'Mine').experiment.configs[1].problem).toContain('let nu = 0.02');
  const differing = running(burgers, (run) => ({ constants: { nu: run + 1 } }));
  const constantsAfter = (from, to) => settingsOf(edited(differing, from, to).experiment).map((each) => each.constants);
  expect(constantsAfter('Burgers', 'Mine')).toEqual([{ nu: 1 }, { nu: 2 }]);
  expect(constantsAfter('0.01/pi', '3')).toEqual([{}, {}]);
});

test('runs keep data of their own through an edit', () => {
  const present = running(burgers);
  const [, second] = review(burgers, withFile([], 'b.csv', 't,x,u\n0,0,1'), present).experiment.configs;
  const mixed = { ...present, configs: [present.configs[0], second] };
  expect(edited(mixed, 'Burgers', 'Mine').experiment.configs.map(({ data }) => data?.file)).toEqual([
    undefined,
    'b.csv',
  ]);
});

test('a reference alone leaves the runs as they are', () => {
  const files = withFile([], 'truth.csv', 't,x,u\n0,0,1');
  const present = running(burgers, () => ({ constants: { nu: 0.02 } }));
  const changeWith = (role) => review(runningText(present), withRole(files, files[0], role), present).change;
  expect([changeWith('reference'), changeWith('data')]).toEqual(['reference', 'runs']);
});

test('a removal that is taken back leaves a later file in place', () => {
  const [first, later] = ['first.csv', 'later.csv'].map((name) => withFile([], name, ''));
  expect(withRestored(first, [], later)).toMatchObject([
    { name: 'first.csv', role: 'data' },
    { name: 'later.csv', role: null },
  ]);
});
