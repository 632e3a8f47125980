import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { cli, expectRefusal, read, run, saved, SMALL, write } from '../../test/cli';
import { presetSettings } from '../experiment/presets';
import { readSamples } from '../formats/csv';
import { parseProblem } from '../problem/parse';
import { whyUnscored } from '../train/unscored';

const RELEASED = resolve('test/released/0.1.0');
const DECAY = 'domain t in [0, 1]\nunknown u\nlet k = 1\nequation u_t = -k*u\nat t = 0: u = 1\n';
const SOLVED = `${DECAY}exact u = exp(-k*t)`;
const [ONE, MORE] = ['t,u\n0.5,0.6', 't,u\n0.5,0.6\n1,0.37'];
write('decay.pde', DECAY);
write('one.csv', ONE);

const configOf = (problem, settings, files) => ({
  problem,
  settings: { ...presetSettings(problem, 'quick'), method: 'pinn+data', ...settings },
  changes: [],
  ...Object.fromEntries(
    Object.entries(files).map(([role, text]) => [role, readSamples(text, parseProblem(problem)).read]),
  ),
});
const [K1, K2] = [{ constants: { k: 1 } }, { constants: { k: 2 } }];

test.each([
  ['also a labelled sample', DECAY, [[{}, { data: ONE, reference: ONE }]]],
  ['also a labelled sample', DECAY, [[{}, { data: MORE, reference: ONE }]]],
  [null, DECAY, [[{}, { data: ONE, reference: MORE }]]],
  [null, DECAY, [[{ method: 'pinn' }, { data: ONE, reference: ONE }]]],
  [
    'differ in k, and one reference',
    DECAY,
    [
      [{}, { reference: ONE }],
      [K2, { reference: ONE }],
    ],
  ],
  [
    null,
    DECAY,
    [
      [{}, { reference: ONE }],
      [K1, { reference: ONE }],
    ],
  ],
  [
    null,
    DECAY,
    [
      [K1, { reference: ONE }],
      [K2, { reference: 't,u\n0.5,0.37' }],
    ],
  ],
  [
    'differ in k, and one file of labelled',
    SOLVED,
    [
      [K1, { data: ONE }],
      [K2, { data: ONE }],
    ],
  ],
  [
    null,
    DECAY,
    [
      [K1, { data: ONE }],
      [K2, { data: ONE }],
    ],
  ],
  [
    null,
    SOLVED,
    [
      [K1, {}],
      [K2, {}],
    ],
  ],
])('case %# has the reason: %s', (reason, problem, runs) =>
  expect(whyUnscored(runs.map(([settings, files]) => configOf(problem, settings, files)))).toEqual(
    reason && expect.stringContaining(reason),
  ),
);

test('a new sweep of a constant against one file is refused', () =>
  expectRefusal('sweep decay.pde --reference one.csv --vary k=1,2', 'The runs differ in k'));

test.each([`decay.pde ${SMALL} --data one.csv --reference one.csv`, `${RELEASED}/runs/data-as-reference.json`])(
  'the fit to its own samples is not the error of %s',
  (line) =>
    expect(run(`${line} --steps 20`)).toMatchObject({
      iterations: 20,
      nrmse: null,
      stderr: expect.stringContaining('No error is shown'),
    }),
);

test.each(['constant-with-reference', 'data-as-reference'])('the saved sweep %s goes on, without errors', (name) => {
  const line = `sweep ${RELEASED}/sweeps/${name}.json --seeds 3 --threads 1 --out ${name}.json --csv ${name}.csv`;
  const { stdout, stderr } = cli(line);
  expect(stderr).toContain('No error is shown');
  expect(stdout).toMatch(/^Medians +Runs +Loss +Iterations/);
  expect(read(`${name}.csv`)).toMatch(/,,,[^,]+,[^,\n]+(,[^,\n]+)?\n/);
  expect(JSON.parse(cli(`${line} --json`).stdout.split('\n')[0]).nrmse).toBeNull();
  expect(saved(`${name}.json`).runs[0].outcome.nrmse).toBeGreaterThan(0);
});
