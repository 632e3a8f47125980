import { expect, test } from 'vitest';
import { NAMED_PROBLEMS } from '../problem/builtin';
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
    ['nu = 3.183e-3', 'nu = 0.1'],
  ],
  [
    [{}, { constants: { nu: 0.01 / Math.PI } }],
    ['PINN (1)', 'PINN (2)'],
  ],
  [
    [{ rate: 0.012341 }, { rate: 0.012342 }],
    ['rate 0.012341', 'rate 0.012342'],
  ],
  [
    [{ lambda: [1] }, { lambda: [1, 1, 1, 1] }],
    ['PINN (1)', 'PINN (2)'],
  ],
  [
    [{ lambda: [1] }, { lambda: [1, 100] }],
    ['term weight λ 1 (conditions)', 'term weight λ 100 (conditions)'],
  ],
  [
    [{ lambda: [1] }, { lambda: [2, 100, 1] }],
    ['term weight λ 1 (equation) and 1 (at t = 0)', 'term weight λ 2 (equation) and 100 (at t = 0)'],
  ],
  [
    [[1e-6], [1e-3, 1e-6, 1e-6, 1e-6]].map((e) => ({ method: 'pinn+pw', weightedTerms: 'equation', e })),
    ['level e 1e-6', 'level e 1e-3'],
  ],
  [
    [[1e-6], [1e-3, 1e-6]].map((e) => ({ method: 'pinn+pw', e })),
    ['level e 1e-6 (equation)', 'level e 1e-3 (equation)'],
  ],
  [
    [
      { method: 'ga-pinn' },
      {
        method: 'ga-pinn',
        labels: 50,
        labelPoints: [
          [0, 0],
          [1, 0],
        ],
      },
    ],
    ['random samples', '2 placed samples'],
  ],
  [
    [{}, {}],
    ['PINN (1)', 'PINN (2)'],
  ],
])('runs %j are labelled by what differs', (runs, labels) => {
  expect(
    runLabels(
      NAMED_PROBLEMS.burgers,
      runs.map((own) => ({ ...DEFAULTS, ...own })),
    ),
  ).toEqual(labels);
});
