import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as tf from '@tensorflow/tfjs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { composedSetup } from '../../test/models';
import { expectClose, expectRelative, setupOf, train } from '../../test/runs';
import { createCpuEngine } from '../engine/cpu/engine';
import { operand } from '../engine/network';
import { coordinate } from '../expr/fields';
import { add, apply, sum } from '../expr/graph';
import { OPERATIONS } from '../expr/operations';
import { GALLERY } from '../problem/builtin';
import { insideMask } from '../problem/geometry';
import { pointsFromRows, rowsOf } from '../problem/points';
import { fieldProbe } from '../train/probe';
import { pytorchScript } from './pytorch';
import { tfjsModel } from './tfjs';

const cpu = createCpuEngine();
const savedAt = async (setup, iterations) => ({
  config: setup.config,
  engine: 'cpu',
  curves: {},
  checkpoint: (await train(cpu, setup, iterations)).checkpoint,
});

const FAR = `domain t in [1700000000, 1700000060], x in [0, 1]
unknown u
equation u_t = -u/20
at t = 1700000000: u = 1 + x`;

async function loadModel(setup, iterations) {
  const files = tfjsModel(await savedAt(setup, iterations), setup);
  const json = JSON.parse(new TextDecoder().decode(files['model.json']));
  return tf.loadGraphModel({
    load: () => tf.io.getModelArtifactsForJSON(json, async ([{ weights }]) => [weights, files['weights.bin'].buffer]),
  });
}

async function expectPrediction(setup, iterations, prediction) {
  const theirs = await prediction.transpose().array();
  const { weights } = await train(cpu, setup, iterations);
  const ours = await (await fieldProbe(cpu, setup, setup.points[0])).evaluate(weights);
  expect(theirs).toHaveLength(setup.problem.unknowns.length);
  theirs.forEach((column, k) => expectRelative(column, ours[k]));
}

describe('the TensorFlow.js model', () => {
  test.each([
    ['two unknowns', setupOf('schrodinger')],
    ['sin', setupOf(GALLERY.logistic, { activation: 'sin' })],
    ['gated', setupOf('burgers', { architecture: 'gated' })],
    ['a composed model', composedSetup()],
  ])('predicts what the run does: %s', async (_, setup) => {
    const model = await loadModel(setup, 20);
    expect([model.inputNodes, model.outputNodes]).toEqual([['coordinates'], ['unknowns']]);
    expect(model.metadata.unknowns).toEqual(setup.problem.unknowns);
    await expectPrediction(setup, 20, model.predict(tf.tensor2d(rowsOf(setup.points[0]))));
  });

  test('takes what float32 rounds off a coordinate that is far from zero, and does not predict without it', async () => {
    const setup = setupOf(FAR);
    const model = await loadModel(setup, 20);
    const rows = rowsOf(setup.points[0]);
    const coordinates = tf.tensor2d(rows);
    const remainders = tf.tensor2d(rows.map((row) => row.map((x) => x - Math.fround(x))));
    await expectPrediction(setup, 20, model.predict({ coordinates, remainders }));
    expect(() => model.predict(coordinates)).toThrow(/2 non-resource placeholders/);
  });

  test('has every operation', async () => {
    const [t, x] = [0, 1].map(coordinate);
    const setup = setupOf('burgers');
    const argumentsOf = (op) =>
      op === 'select' ? [apply('atMost', x, 0), t, x] : [add(t, 0.25), x].slice(0, OPERATIONS[op].length);
    const transform = [add(operand(0), sum(Object.keys(OPERATIONS).map((op) => apply(op, ...argumentsOf(op)))))];
    const changed = { ...setup, model: { ...setup.model, transform } };
    const model = await loadModel(changed, 0);
    await expectPrediction(changed, 0, model.predict(tf.tensor2d(rowsOf(setup.points[0]))));
  });
});

const HOSTILE = [
  'title """ + __import__("os").abort() + """ \\',
  '# \0 \x0c raise SystemExit(3) \u2028 raise SystemExit(4)',
  'domain torch in [1, 2], def in [0, 1]',
  'unknown solution, None',
  'let lambda = 0.5, d = 2, ν = 3',
  'find math = -2',
  'equation d(solution, torch) - (None - lambda)/d/ν = -abs(def - 0.3)^1.5 + d(max(None, 0.1)*math, def)',
  'equation d(None, def, def) = min(solution, 2)^3 - 2^(-torch)',
  'on boundary: solution = 1/(torch*ν), None = pi',
].join('\r');

const SHAPED = `${GALLERY['l-shape-with-hole'].replace(/exact.*/, '')}on hole: dn(u) + u = 0\nat x = 0: u_x = 1`;

/** The residual is large on the last quarter alone, and RAD gives that over half of the points. */
const SHARP = 'domain x in [0, 1]\nunknown u\nequation u_x = 500*(1 + tanh(1000*(x - 0.75)))\nat x = 0: u = 0';
const RAD = { method: 'pinn+pw', e: [1e4], q: [0.2], scaling: false, points: 2000, resampleEvery: 7 };

/** Name: problem, settings, the iteration that it is exported at, and how many losses must agree. */
const CASES = {
  'pinn with SGD': ['burgers', { optimizer: 'sgd', scaling: false, lambda: [1, 3] }, 0, 5],
  'pinn+data': ['heat', { method: 'pinn+data', dataWeight: 2, decay: 10, decaySteps: 4 }, 0, 6],
  'pinn+pw, periodic': ['schrodinger', { method: 'pinn+pw', e: [0.1], q: [0.2] }, 7, 5],
  RBA: ['helmholtz', { method: 'pinn+pw', weighting: 'rba', weightedTerms: 'equation' }, 3, 5],
  'ga-pinn': ['poisson', { method: 'ga-pinn', generatorRate: 0.02, adversarialUntil: 3 }, 0, 5],
  'ga-pinn+pw with SOAP': ['burgers', { method: 'ga-pinn+pw', optimizer: 'soap', e: [0.1], q: [0.1] }, 21, 5],
  dgm: ['poisson-10d', { method: 'dgm' }, 2, 5],
  'Gauss–Newton with RAD': [GALLERY.plate, { optimizer: 'gauss-newton', activation: 'sin', resampleEvery: 4 }, 4, 4],
  'a constant to find': [GALLERY['find-the-mass'], { method: 'pinn+data', optimizer: 'gauss-newton' }, 3, 4],
  'a constant to find, with SOAP': [GALLERY['find-the-mass'], { method: 'pinn+data', optimizer: 'soap' }, 11, 5],
  'gated, with SGD': ['poisson', { architecture: 'gated', optimizer: 'sgd' }, 2, 5],
  'gated, with SOAP': ['burgers', { architecture: 'gated', method: 'ga-pinn', optimizer: 'soap' }, 21, 5],
  'gated, with Gauss–Newton': [
    'helmholtz',
    { architecture: 'gated', optimizer: 'gauss-newton', activation: 'sin' },
    2,
    4,
  ],
  'a composed model': [composedSetup, { optimizer: 'soap' }, 11, 5],
  'a composed model, with Gauss–Newton': [composedSetup, { optimizer: 'gauss-newton' }, 2, 4],
  RAD: [SHARP, RAD, 2, 5],
  shapes: [SHAPED, {}, 0, 5],
  "names that are Python's": [HOSTILE, {}, 0, 5],
};

const setupFor = (problem, settings) => (problem === composedSetup ? problem(settings) : setupOf(problem, settings));

/** Runs each script in one Python, since importing PyTorch takes seconds, and then tries its sampler. */
const DRIVER = `
import contextlib, io, json, runpy, sys, torch
torch.set_num_threads(1)
for path in sys.argv[1:]:
    sys.argv = [path, "--steps", "12"]
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        script = runpy.run_path(path, run_name="__main__")
    drawn = [script["draw"](term.region, 200).tolist() for term in script["TERMS"]]
    term = script["TERMS"][0]
    print(json.dumps({"printed": printed.getvalue(), "drawn": drawn, "points": term.points.tolist(), "state": term.weighting and term.weighting.state.tolist()}))
`;

const PYTHON = process.env.PYTHON ?? 'python3';
const hasTorch =
  spawnSync(PYTHON, ['-c', 'import importlib.util as u, sys; sys.exit(not u.find_spec("torch"))']).status === 0;

describe.runIf(hasTorch || process.env.PYTHON)('the PyTorch script', () => {
  const folder = mkdtempSync(join(tmpdir(), 'pinn-export-'));
  const results = {};
  afterAll(() => rmSync(folder, { recursive: true }));
  beforeAll(async () => {
    const paths = [];
    for (const [problem, settings, at] of Object.values(CASES)) {
      paths.push(join(folder, `${paths.length}.py`));
      const setup = setupFor(problem, settings);
      writeFileSync(paths.at(-1), pytorchScript(await savedAt(setup, at), setup));
    }
    const { stdout } = await promisify(execFile)(PYTHON, ['-W', 'error::UserWarning', '-c', DRIVER, ...paths], {
      maxBuffer: 1e8,
    });
    Object.keys(CASES).forEach((name, k) => (results[name] = JSON.parse(stdout.split('\n')[k])));
  });

  test.each(Object.entries(CASES))('gives our losses: %s', async (name, [problem, settings, at, count]) => {
    const ours = (await train(cpu, setupFor(problem, settings), at + count)).log.series.loss.slice(at);
    const theirs = [...results[name].printed.matchAll(/loss (\S+)/g)].map(([, loss]) => Number(loss));
    expect(new Set(ours).size).toBe(count);
    expectClose(
      Array.from(ours, (loss, k) => theirs[k] / loss),
      Array(count).fill(1),
      settings.optimizer === 'gauss-newton' ? 1e-3 : 1e-4,
    );
  });

  test('redraws at our iterations, as many points and as many of them where the residual is large', async () => {
    const { printed, points, state } = results.RAD;
    const { log, terms } = await train(cpu, setupOf(SHARP, RAD), 14);
    const theirs = [...printed.matchAll(/loss (\S+)/g)].map(([, loss]) => Number(loss));
    expect(log.series.loss[7] / log.series.loss[6]).toBeGreaterThan(2);
    expectRelative(theirs, log.series.loss.slice(2), 0.08);
    const share = (xs) => xs.filter((x) => x > 0.75).length / RAD.points;
    expect(points).toHaveLength(RAD.points);
    expectRelative([share(points.flat())], [share(terms[0].points.coordinates[0])], 0.08);
    expect(state).toEqual(Array(RAD.points).fill(0));
  });

  test('draws points in the domain, and normals that point into the hole', () => {
    const { problem } = setupOf(SHAPED);
    const { drawn } = results.shapes;
    for (const rows of drawn) expect([...insideMask(problem, pointsFromRows(rows, 2))]).toEqual(Array(200).fill(1));
    for (const [x, y, nx, ny] of drawn[2]) expectClose([x + 0.125 * nx, y + 0.125 * ny], [0.25, 0.5], 1e-9);
    const stepped = drawn[1].map(([x, y, nx, ny]) => [x + 1e-5 * nx, y + 1e-5 * ny]);
    expect([...insideMask(problem, pointsFromRows(stepped, 2), 0)]).toEqual(Array(200).fill(0));
  });
});

test('no text of a problem reaches a script outside a comment', async () => {
  const script = pytorchScript(await savedAt(setupOf(HOSTILE), 0));
  const code = script.split(/\r|\n/).filter((line) => !line.startsWith('#'));
  expect(code.join('\n')).not.toMatch(/abort|SystemExit/);
  expect(script).not.toContain('\0');
});
