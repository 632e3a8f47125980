import { expect, test } from 'vitest';
import { DEFAULTS } from '../train/settings';
import { COMPARISONS } from './experiment';
import { runLabels } from './runLabels';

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
  expect(runLabels(runs.map((own) => ({ ...DEFAULTS, ...own })))).toEqual(labels);
});
