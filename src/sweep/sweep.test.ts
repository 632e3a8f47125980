import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sweepOf } from '../../test/sweeps';
import { InputError } from '../problem/problem';
import { presetSettings } from '../experiment/presets';
import { rowsOf, sweepCsv } from './report';
import { cellsOf, checkSweep, trialKey, trialsOf } from './sweep';
import { identityOf, mergeSweeps, readSweepFile, writeSweepFile } from './sweepFile';
import { readSweepLink, writeSweepLink } from './sweepLink';

test.each([
  ['width=16, 32', 'width', ['16', '32']],
  ['rate=1e-4..1e-2', 'rate', ['0.0001', '0.001', '0.01']],
  ['width=8..64:4', 'width', ['8', '16', '32', '64']],
  ['J=5;10', 'labels', ['5', '10']],
  ['condition-points=9,10', 'conditionPoints', ['9', '10']],
  ['e=[1e-3,1e-5],1e-4', 'e', ['0.001,0.00001', '0.0001']],
  ['nu=0.01,−1', 'constants.nu', ['0.01', '-1']],
  ['scaling=on,off', 'scaling', ['true', 'false']],
])('%s', (text, name, values) => expect(sweepOf([text]).axes).toEqual([{ name, values }]));

test.each([
  [['width'], {}, 'such as width=16,32'],
  [['wdth=1,2'], {}, 'no setting or constant called "wdth"'],
  [['seed=1,2'], {}, 'number of seeds'],
  [['rate=0,001'], {}, '"rate" must be'],
  [['width=8,8'], {}, '8 twice'],
  [['rate=0..1'], {}, 'above zero'],
  [['rate=1e-4..1:99'], {}, '2 to 32 values'],
  [['width=1,2', 'width=3,4'], {}, 'varied twice'],
  [['width=1,2', 'depth=1,2', 'points=1,2'], {}, 'one or two'],
  [['q=0.1,0.2'], {}, 'no effect with the method pinn'],
  [['rate=1e-4..1:32'], { seeds: 1000 }, 'the limit is 10000'],
  [['width=8,200'], { settings: { optimizer: 'gauss-newton' } }, 'Gauss–Newton solves for at most'],
])('%s is refused before any run', (vary, more, cause) => {
  expect(() => checkSweep(sweepOf(vary, more))).toThrow(InputError);
  expect(() => checkSweep(sweepOf(vary, more))).toThrow(cause);
});

describe('cells', () => {
  const baselines = (sweep) => cellsOf(sweep).map(({ baseline }) => baseline);

  test('are compared along the method, or else the first axis, or with one method', () => {
    expect(baselines(sweepOf(['width=4,5', 'method=pinn,dgm']))).toEqual([null, 0, null, 2]);
    expect(baselines(sweepOf(['width=4,5', 'depth=1,2']))).toEqual([null, null, 0, 1]);
    expect(baselines(sweepOf(['width=4,5'], { against: 'dgm' }))).toEqual([null, 0, 0]);
    expect(baselines(sweepOf([]))).toEqual([null]);
  });

  test('share one optimiser, even where only some methods need another', () => {
    const sweep = sweepOf(['method=pinn,ga-pinn'], { settings: { optimizer: 'gauss-newton' } });
    expect(cellsOf(sweep).map(({ settings }) => settings.optimizer)).toEqual(['soap', 'soap']);
  });

  test('take the rate that suits each optimiser, unless one is given', () => {
    const rates = (given) =>
      cellsOf(sweepOf(['optimizer=sgd,adam'], { given, settings: { optimizer: 'soap' } })).map(
        ({ settings }) => settings.rate,
      );
    expect([rates({}), rates({ rate: 0.5 })]).toEqual([
      [1e-2, 1e-3],
      [0.5, 0.5],
    ]);
  });
});

test('shards share out every run once, evenly', () =>
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 40 }), (seeds, count) => {
      const sweep = sweepOf(['width=4,5,6'], { seeds });
      const shards = Array.from({ length: count }, (_, k) => trialsOf(sweep, { index: k + 1, count }));
      expect(shards.flat().map(trialKey).sort()).toEqual(trialsOf(sweep).map(trialKey).sort());
      expect(Math.max(...shards.map(({ length }) => length))).toBe(Math.ceil((3 * seeds) / count));
    }),
    { numRuns: 30 },
  ));

describe('a link', () => {
  test('holds the whole sweep', () => {
    const sweep = sweepOf(['e=[1e-3,1e-5],1e-4', 'nu=0.01,0.1'], {
      given: { method: 'pinn+pw' },
      against: 'pinn+data',
    });
    expect(readSweepLink(writeSweepLink(sweep, 'cpu'))).toEqual({ sweep, engine: 'cpu', missing: [] });
    expect(() => readSweepLink(writeSweepLink(sweep).slice(0, -9))).toThrow('cut short');
  });

  test('can be typed', () => {
    const { sweep } = readSweepLink('problem=heat&width=9&vary=method=pinn,pinn+pw');
    expect(sweep).toMatchObject({ base: presetSettings(sweep.problem, 'quick'), given: { width: 9 }, seeds: 5 });
    expect(sweep.axes[0].values).toEqual(['pinn', 'pinn+pw']);
  });

  test('of version 1 keeps its meaning', () => {
    const { sweep } = readSweepLink(readFileSync('test/released/0.1.0/sweep-link.txt', 'utf8').trim());
    expect(identityOf(sweep)).toBe(
      identityOf(readSweepFile(readFileSync('test/released/0.1.0/sweep.json', 'utf8')).sweep),
    );
  });
});

describe('a file', () => {
  const text = readFileSync('test/released/0.1.0/sweep.json', 'utf8');
  const saved = readSweepFile(text);
  const part = (name, from, to, sweep = saved.sweep) => ({
    name,
    saved: { sweep, shard: null, finished: saved.finished.slice(from, to) },
  });

  test('of version 1 opens whole', () => {
    expect(rowsOf(saved.sweep, saved.finished).map(({ values, runs }) => [...values, runs.length])).toEqual([
      ['pinn', '0.01', 2],
      ['pinn', '0.1', 2],
      ['pinn+pw', '0.01', 2],
      ['pinn+pw', '0.1', 2],
    ]);
    expect(readSweepFile(writeSweepFile(saved))).toEqual(saved);
  });

  test('merges with its overlapping parts, and with no other sweep', () => {
    expect(mergeSweeps([part('a', 0, 5), part('b', 3)]).finished).toEqual(saved.finished);
    const other = { ...saved.sweep, given: { ...saved.sweep.given, width: 5 } };
    expect(() => mergeSweeps([part('a', 0, 5), part('b', 5, 8, other)])).toThrow('a and b hold different sweeps');
  });

  test.each([
    [text.slice(0, 900), 'cut short'],
    [text.replace('"version":1', '"version":3'), 'newer release'],
    [text.replace('"cell":3', '"cell":4'), 'not of its sweep'],
  ])('that is damaged names the cause (%#)', (damaged, cause) => expect(() => readSweepFile(damaged)).toThrow(cause));

  test('exports a row for each run', () => {
    const [header, first, ...rest] = sweepCsv(saved.sweep, saved.finished)
      .trim()
      .split('\n')
      .map((line) => line.split(','));
    const { outcome } = saved.finished.find(({ cell, seed }) => cell + seed === 0);
    expect(Object.fromEntries(header.map((name, k) => [name, first[k]]))).toMatchObject({
      method: 'pinn',
      'constants.nu': '0.01',
      seed: '0',
      nrmse: String(outcome.nrmse),
    });
    expect(rest).toHaveLength(7);
  });
});
