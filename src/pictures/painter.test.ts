import { expect, test, vi } from 'vitest';
import { createCpuEngine } from '../engine/cpu/engine';
import { BUILTIN_PROBLEMS } from '../problem/builtin';
import { pointsFromRows } from '../problem/points';
import { fieldProbe, discriminatorProbe } from '../train/probe';
import { DEFAULTS } from '../train/settings';
import { prepare } from '../train/setup';
import { Trainer } from '../train/trainer';
import { Slices } from './slice';
import { Evaluator } from '../train/evaluator';
import { Painter } from './painter';

const engine = createCpuEngine();
const evaluator = new Evaluator(engine);
const slices = new Slices(() => {});
const VIEW = { axes: [0, 1], through: [], cutAxis: 0, field: 0, residual: true, iteration: null };
const centre = (lower, upper, cells, cell) => lower + ((cell + 0.5) * (upper - lower)) / cells;

async function studio(problem, settings = {}) {
  const small = { ...DEFAULTS, depth: 2, width: 7, points: 37, conditionPoints: 9, ...settings };
  const setup = prepare({ problem, settings: small, changes: [] });
  const trainer = await Trainer.create(engine, setup);
  await trainer.advance(3);
  const snapshot = await trainer.snapshot();
  const painter = new Painter(evaluator, slices, setup);
  const evaluate = async (build, row) =>
    (await (await build(engine, setup, pointsFromRows([row], row.length))).evaluate(snapshot.weights)).map(
      ([value]) => value,
    );
  const draw = (view) => painter.draw(snapshot, { ...VIEW, ...view }, 'coarse');
  return { setup, snapshot, draw, evaluate };
}

test('a slice of ten dimensions runs across its first axis and up its second, and follows the view', async () => {
  const { draw, evaluate } = await studio(BUILTIN_PROBLEMS['poisson-10d']);
  for (const level of [0.25, 0.75]) {
    const x = Array(10).fill(level);
    const { prediction, reference, cut } = await draw({ axes: [4, 1], through: [...x], cutAxis: 1 });
    const exact = () => x[0] ** 2 - x[1] ** 2 + x[2] ** 2 - x[3] ** 2 + x[4] * x[5] + level ** 4;
    x[1] = cut.positions[7];
    expect(cut.reference[7]).toBeCloseTo(exact(), 5);
    expect(cut.prediction[7]).toBeCloseTo((await evaluate(fieldProbe, x))[0], 5);
    [x[4], x[1]] = [centre(0, 1, prediction.columns, 3), centre(0, 1, prediction.rows, 50)];
    expect(reference.values[50 * reference.columns + 3]).toBeCloseTo(exact(), 5);
    expect(prediction.values[50 * prediction.columns + 3]).toBeCloseTo((await evaluate(fieldProbe, x))[0], 5);
  }
});

test('a hole is blank in every field and on the cut', async () => {
  const plate =
    'domain x in [0, 1], y in [0, 1]\nremove hole = disc(0.5, 0.5, 0.25)\nunknown u\nequation lap(u) = 0\non boundary: u = x';
  const { prediction, residual, reference, cut } = await (await studio(plate)).draw({});
  const blank = (values) => values.filter(Number.isNaN).length / values.length;
  expect(blank(prediction.values)).toBeCloseTo(Math.PI / 16, 2);
  expect(blank(residual.values)).toBeCloseTo(Math.PI / 16, 1);
  expect([blank(cut.prediction), reference, cut.reference]).toEqual([0.5, null, null]);
});

test('one coordinate gives a field one cell high, and the reference follows the constants', async () => {
  const decay =
    'domain t in [0, 1]\nunknown u\nlet k = 1\nequation u_t = -k*u\nat t = 0: u = 1\noutput w = u_t\nexact u = exp(-k*t)';
  for (const k of [1, 3]) {
    const { draw } = await studio(decay, { constants: { k } });
    const { reference, residual, prediction } = await draw({ axes: [0, 0] });
    expect(reference.rows).toBe(1);
    expect(reference.values[100]).toBeCloseTo(Math.exp(-k * centre(0, 1, reference.columns, 100)), 6);
    const slope = await draw({ axes: [0, 0], field: 1 });
    expect(slope.reference).toBeNull();
    expect(residual.values[100]).toBeCloseTo(slope.prediction.values[100] + k * prediction.values[100], 4);
  }
});

test("the terms' squared residuals add up to the loss", async () => {
  const { draw, setup, snapshot } = await studio(BUILTIN_PROBLEMS.schrodinger, {
    method: 'pinn+pw',
    weightedTerms: 'equation',
  });
  const { terms, residual } = await draw({ field: 2 });
  const loss = terms.reduce(
    (sum, { squaredResiduals, count }) => sum + squaredResiduals.reduce((a, b) => a + b) / count,
    0,
  );
  expect(
    loss / (await evaluator.loss(setup, snapshot.weights, setup.points, setup.config.settings.lambda)),
  ).toBeCloseTo(1, 4);
  expect(terms.map(({ logWeights }) => logWeights?.length)).toEqual([37, undefined, undefined, undefined]);
  expect(Math.min(...residual.values)).toBeGreaterThanOrEqual(0);
});

test("the adversary's picture holds the discriminator's verdicts", async () => {
  const { draw, setup, evaluate } = await studio(BUILTIN_PROBLEMS.schrodinger, { method: 'ga-pinn' });
  const { adversary } = await draw({ field: 1, cutAxis: 1, through: [0.25, 0] });
  const { real, generated, landscape, valueRange } = adversary;
  const place = setup.labelled.points.coordinates.map((column) => column[4]);
  const given = setup.labelled.values.map((column) => column[4]);
  const guessed = (await evaluate(fieldProbe, place)).slice(0, 2);
  expect(real[4]).toBeCloseTo((await evaluate(discriminatorProbe, [...place, ...given]))[0], 5);
  expect(generated[4]).toBeCloseTo((await evaluate(discriminatorProbe, [...place, ...guessed]))[0], 5);

  const onCut = [0.25, centre(-5, 5, landscape.columns, 9)];
  const [u] = await evaluate(fieldProbe, onCut);
  const [verdict] = await evaluate(discriminatorProbe, [...onCut, u, centre(...valueRange, landscape.rows, 20)]);
  expect(landscape.values[20 * landscape.columns + 9]).toBeCloseTo(verdict, 5);
  expect(setup.labelled.values[1].every((value) => value > valueRange[0] && value < valueRange[1])).toBe(true);
});

test('runs of one shape share probes, and each still gets its own picture', async () => {
  const runs = await Promise.all([0, 1].map((seed) => studio(BUILTIN_PROBLEMS.heat, { seed })));
  const build = vi.spyOn(engine, 'build');
  const first = await runs[0].draw({});
  const builds = build.mock.calls.length;
  const [again, other] = await Promise.all([runs[0].draw({ through: [0, 0, 0] }), runs[1].draw({})]);
  expect(build).toHaveBeenCalledTimes(builds);
  expect(again.terms).toEqual(first.terms);
  const alone = new Painter(new Evaluator(engine), new Slices(() => {}), runs[1].setup);
  expect(other).toEqual(await alone.draw(runs[1].snapshot, VIEW, 'coarse'));
});
