import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILTIN_PROBLEMS } from '../problem/builtin';
import { InputError } from '../problem/problem';
import { SETTING_NAMES, SETTINGS } from '../train/settings';
import { openingExperiment, withSettings, checkExperiment } from '../experiment/experiment';
import { checksumOfSamples } from './checksum';
import { readLink, writeLink } from './link';
import { presetSettings, withOptimizer } from '../experiment/presets';

const { burgers, heat } = BUILTIN_PROBLEMS;
const own =
  'title A & B = 100% <b>é</b> # x+y?\ndomain x in [0, 1]\nunknown u\nequation u_xx = 1 + x\non boundary: u = 0\n';
const real = (min, max) => fc.double({ min, max, noNaN: true }).map((value) => value + 0);

function valuesOf({ range }) {
  if (range.kind === 'choice') return fc.constantFrom(...range.choices);
  if (range.kind === 'switch') return fc.boolean();
  if (range.kind === 'points') return fc.option(fc.array(fc.tuple(real(-1e30, 1e30), real(-1, 1)), { maxLength: 3 }));
  if (range.kind === 'constants') return fc.dictionary(fc.constantFrom('nu', 'k_1'), real(-1e30, 1e30));
  const number = range.kind === 'integer' ? fc.integer(range) : real(range.min, range.max);
  if (range.kind === 'terms') return fc.array(number, { minLength: 1, maxLength: 4 });
  return range.unset ? fc.option(number) : number;
}

const settings = Object.fromEntries(SETTING_NAMES.map((name) => [name, valuesOf(SETTINGS[name])]));
const change = fc
  .constantFrom(...SETTING_NAMES.filter((name) => SETTINGS[name].live))
  .chain((setting) => fc.record({ iteration: fc.nat(3), setting: fc.constant(setting), value: settings[setting] }));
const run = fc.record({
  settings: fc.record(settings, { requiredKeys: [] }),
  changes: fc.array(change).map((changes) => changes.toSorted((a, b) => a.iteration - b.iteration)),
});
const experiments = fc
  .record({
    problem: fc.constantFrom(own, ...Object.values(BUILTIN_PROBLEMS)),
    preset: fc.constantFrom('quick', 'accurate'),
    shared: fc.record(settings),
    runs: fc.array(run, { minLength: 1, maxLength: 6 }),
    engine: fc.constantFrom('auto', 'cpu', 'webgpu', 'tfjs'),
  })
  .map(({ problem, shared, runs, ...choices }) => ({
    ...choices,
    configs: runs.map(({ settings, changes }) => ({ problem, settings: { ...shared, ...settings }, changes })),
  }));

test('any experiment survives a link and an address bar', () => {
  fc.assert(
    fc.property(experiments, (experiment) => {
      const link = writeLink(experiment);
      expect(readLink(new URL(`http://localhost/#${link}&embed&hide=a,b`).hash.slice(1))).toEqual(experiment);
      expect(readLink(new URLSearchParams(link).toString())).toEqual(experiment);
    }),
    { numRuns: 40 },
  );
});

const samplesOf = (rows, file) => ({
  ...(file && { file }),
  points: { count: rows.length, coordinates: [Float64Array.from(rows, ([x]) => x)] },
  values: [Float64Array.from(rows, ([, u]) => u)],
});
const withSamples = (...runs) => {
  const { configs, ...choices } = openingExperiment(own);
  return { ...choices, configs: runs.map((samples) => ({ ...configs[0], ...samples })) };
};

test('a few samples travel in a link without loss, with the name of their file', () => {
  const rows = fc.array(fc.tuple(real(0, 1), fc.oneof(real(-1e30, 1e30), fc.constant(NaN))), { minLength: 1 });
  const samples = fc.tuple(rows, fc.option(fc.string({ unit: 'grapheme' }))).map((parts) => samplesOf(...parts));
  const runs = fc.array(fc.record({ data: samples, reference: samples }, { requiredKeys: [] }), {
    minLength: 1,
    maxLength: 3,
  });
  fc.assert(
    fc.property(runs, (each) => {
      for (const experiment of [withSamples(...each), withSamples(each[0], each[0])])
        expect(readLink(new URL(`http://localhost/#${writeLink(experiment)}`).hash.slice(1))).toEqual(experiment);
    }),
    { numRuns: 40 },
  );
});

test('for many samples a link asks for their file by name, and nothing runs until it is supplied', () => {
  const data = samplesOf(
    Array.from({ length: 2000 }, (_, n) => [n / 2000, Math.sin(n)]),
    'logger 3.csv',
  );
  const sent = withSamples({}, { data });
  const link = writeLink(sent);
  const received = readLink(link);
  expect(link.length).toBeLessThan(600);
  expect(() => checkExperiment(received)).toThrow('needs logger 3.csv as its labelled samples');
  expect(writeLink(received)).toBe(link);
  expect(received.missing).toEqual([{ role: 'data', file: data.file, checksum: checksumOfSamples(data), runs: [1] }]);
});

test('a link of version 1 means the same in every release', () => {
  const link =
    'v=1&problem=heat&preset=quick&depth=3&width=24&points=1024&conditionPoints=64&optimizer=adam&rate=0.002' +
    '&decaySteps=100&e=0.1,0.005&q=0.001&steps=4000&2.method=pinn+pw&2.rate@500=0.0001&runs=2';
  const [plain, weighted] = readLink(link).configs;
  // prettier-ignore
  expect(plain.settings).toMatchObject({
    method: 'pinn', seed: 0, architecture: 'mlp', depth: 3, width: 24, activation: 'tanh', scaling: true,
    points: 1024, conditionPoints: 64,
    sampling: 'latin-hypercube', resampleEvery: 0, batch: 256, optimizer: 'adam', rate: 0.002, decay: 1, decaySteps: 100,
    lambda: [1], weighting: 'pw', weightedTerms: 'both', e: [0.1, 0.005], q: [0.001], labels: 10, labelPoints: null,
    labelNoise: 0, dataWeight: 1, discriminatorDepth: 2, discriminatorWidth: 20, generatorRate: 0.001,
    discriminatorRate: null, adversarialFrom: 0, adversarialUntil: null, steps: 4000, seconds: null, stopLoss: null,
    stopWhenEasy: false, constants: {},
  });
  expect(weighted).toEqual({
    problem: heat,
    settings: { ...plain.settings, method: 'pinn+pw' },
    changes: [{ iteration: 500, setting: 'rate', value: 1e-4 }],
  });
});

test('a written link is short, and is refused wherever it is cut', () => {
  const link = writeLink(openingExperiment(burgers));
  expect(link.length).toBeLessThan(400);
  for (let length = 1; length < link.length; length++)
    expect(() => readLink(link.slice(0, length))).toThrow(InputError);
  expect(() => readLink(link.slice(0, 60))).toThrow(/cut short/);
});

test('a typed link starts from a preset', () => {
  expect(readLink('')).toEqual(openingExperiment(burgers));
  expect(readLink('theme=dark&paused&utm_source=mail')).toEqual(openingExperiment(burgers));
  expect(readLink('problem=Heat&preset=paper&engine=cpu&width=32')).toEqual({
    ...withSettings(openingExperiment(heat, 'paper'), (settings) => ({ ...settings, width: 32 })),
    engine: 'cpu',
  });
  expect(readLink('optimizer=sgd').configs[0].settings).toEqual(withOptimizer(presetSettings(burgers, 'quick'), 'sgd'));
});

test('a typed link gets the runs that it asks for', () => {
  const methodsOf = (link) => readLink(link).configs.map((config) => config.settings.method);
  expect(methodsOf('method=ga-pinn+pw')).toEqual(['ga-pinn+pw']);
  expect(methodsOf('2.method=dgm')).toEqual(['pinn', 'dgm']);
  expect(methodsOf('runs=3&1.method=pinn%2Bdata')).toEqual(['pinn+data', 'pinn', 'pinn']);
});

test.each([
  ['v=2&runs=1', /version 2, from a newer release/],
  ['problem=wave', /"problem" must be one of burgers, .* not "wave"/],
  ['engine=cuda', /"engine" must be one of/],
  ['widht=3', /no setting called "widht"/],
  ['width=9999', /"width" must be a whole number from 1 to 512/],
  ['width=3&width=4', /"width" twice/],
  ['7.width=3', /run from 1 to 6/],
  ['runs=1&2.width=3', /run 2, but runs=1/],
  ['rate@5=0.1', /must name a run/],
  ['1.depth@5=3', /cannot change during a run/],
  ['pde=domain+x+in', /line 1/i],
  ['data=0,0,1;0,1', /Row 2 of "data" must have a number for each of t, x, u/],
  ['runs=1&2.data=0,0,1', /"2.data", but only 1 runs/],
  ['%E0%A4%A', /no setting called/],
])('%s is refused with its cause', (link, cause) => {
  expect(() => readLink(link)).toThrow(InputError);
  expect(() => readLink(link)).toThrow(cause);
});
