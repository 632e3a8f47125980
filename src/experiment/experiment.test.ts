import { expect, test } from 'vitest';
import { BUILTIN_PROBLEMS } from '../problem/builtin';
import { DEFAULTS } from '../train/settings';
import { COMPARISONS, experimentOf, openingExperiment, configsOf, runLabels } from './experiment';

const experimentWith = (runs) => ({
  problem: BUILTIN_PROBLEMS.burgers,
  preset: 'quick',
  shared: DEFAULTS,
  runs: runs.map((settings) => ({ settings, changes: [] })),
  engine: 'auto',
});

test.each([
  [[{}], ['PINN']],
  [COMPARISONS[2].runs, ['PINN', 'PINN + data', 'PINN + PW', 'GA-PINN', 'GA-PINN + PW', 'DGM']],
  [
    [{ width: 16 }, { width: 32, optimizer: 'soap' }],
    ['width 16, Adam', 'width 32, SOAP'],
  ],
  [
    [{ method: 'pinn+pw' }, { method: 'pinn+pw', weighting: 'rba' }],
    ['PINN + PW', 'PINN + RBA'],
  ],
  [
    [{}, { method: 'pinn+pw', q: [0.1] }],
    ['PINN', 'PINN + PW'],
  ],
  [
    [{}, { method: 'pinn+pw', q: [0.1] }, { method: 'pinn+pw', q: [0.2] }],
    ['PINN', 'PINN + PW, strength q 0.1', 'PINN + PW, strength q 0.2'],
  ],
  [
    [{}, { constants: { nu: 0.1 } }],
    ['PINN', 'nu=0.1'],
  ],
  [
    [{}, {}],
    ['PINN (1)', 'PINN (2)'],
  ],
])('runs %j are labelled by what differs', (runs, labels) => {
  expect(runLabels(experimentWith(runs))).toEqual(labels);
});

test('configs give back their experiment, and its preset', () => {
  const experiment = openingExperiment(BUILTIN_PROBLEMS.heat, 'paper');
  experiment.runs[1].settings = { ...experiment.runs[1].settings, width: 7, lambda: [1, 3] };
  experiment.runs[1].changes = [{ iteration: 5, setting: 'rate', value: 0.1 }];
  const found = experimentOf(configsOf(experiment), 'cpu');
  expect(configsOf(found)).toEqual(configsOf(experiment));
  expect([found.preset, found.engine]).toEqual(['paper', 'cpu']);
  expect(found.runs[0].settings).not.toHaveProperty('depth');
});

test("a user's own problem has a preset other than the paper's", () => {
  const own = openingExperiment('domain x in [0, 1]\nunknown u\nequation u_xx = 1\non boundary: u = 0');
  expect(experimentOf(configsOf(own), 'auto').preset).toBe(own.preset);
});
