/** Each optimiser against a small computation of its own, in float64. */
import { Matrix, SingularValueDecomposition, solve } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { testEngine } from '../../../test/engines';
import { differences, expectTrueJacobian, leastSquares, residualsOf, scaledResiduals } from '../../../test/jets';
import { expectClose, linearised, setupOf, train } from '../../../test/runs';
import { ENGINES } from '../../engine/contract';
import { createCpuEngine } from '../../engine/cpu/engine';
import { randomStream } from '../../problem/random';
import { Declarations } from '../declarations';
import { soap } from './soap';

const cpu = createCpuEngine();
const SYSTEM = `domain t in [0, 1], x in [0, 2]
unknown u, v
find M = 2
equation u_t + M*v = u_xx
equation v_t = u*v
at t = 0: u = sin(x), v = 1`;
const TINY = { depth: 2, width: 3, points: 203, conditionPoints: 5, lambda: [1, 3], optimizer: 'gauss-newton' };

describe.each(ENGINES)('on the %s engine', (name) => {
  it.each(['mlp', 'gated'])(
    'JᵀJ and the gradient of %s are those of the true Jacobian, built in chunks',
    async (architecture) =>
      expectTrueJacobian(await testEngine(name, { tiny: true }), setupOf(SYSTEM, { ...TINY, architecture })),
  );

  it('SOAP is Adam in the eigenbases of the running covariances', async () => {
    const [rows, columns, rate] = [4, 4, 0.01];
    const declarations = new Declarations();
    declarations.persistent('W', rows * columns);
    const rule = soap(declarations, { name: 'W', layers: [{ inputs: rows - 1, outputs: columns, offset: 0 }] });
    const executable = await declarations.build(await testEngine(name), {
      main: rule.step(declarations.given('rate', [rate])),
    });
    const { normal } = randomStream(0, 'gradients');
    let [w, m, v, left, right] = Array.from({ length: 5 }, () => Matrix.zeros(rows, columns));
    let bases;
    for (let t = 0; t < 25; t++) {
      const g = Matrix.random(rows, columns, { random: normal });
      executable.write('W.gradient', g.to1DArray());
      await executable.run(['main']);
      if (bases) {
        const rotate = (x) => bases[0].transpose().mmul(x).mmul(bases[1]);
        m = Matrix.mul(m, 0.95).add(Matrix.mul(g, 0.05));
        v = Matrix.mul(v, 0.99).add(rotate(g).pow(2).mul(0.01));
        const direction = rotate(m)
          .div(1 - 0.95 ** t)
          .div(
            Matrix.div(v, 1 - 0.99 ** t)
              .sqrt()
              .add(1e-8),
          );
        w = Matrix.sub(w, bases[0].mmul(direction).mmul(bases[1].transpose()).mul(rate));
      }
      left = Matrix.mul(left, 0.99).add(g.mmul(g.transpose()).mul(0.01));
      right = Matrix.mul(right, 0.99).add(g.transpose().mmul(g).mul(0.01));
      if (rule.host.next(t) !== t + 1) continue;
      await rule.host.run(executable, t + 1);
      bases = [left, right].map((covariance) => new SingularValueDecomposition(covariance).leftSingularVectors);
    }
    expect(w.norm()).toBeGreaterThan(0.05);
    expectClose((await executable.read(['W']))[0], w.to1DArray(), 1e-5);
  });

  it('Gauss–Newton takes the damped step, with its geodesic correction', async () => {
    const setup = setupOf(SYSTEM, TINY);
    const { start, r, jt } = leastSquares(setup);
    const damped = (b) =>
      solve(jt.mmul(jt.transpose()).add(Matrix.eye(start.length)), jt.mmul(Matrix.columnVector(b)))
        .mul(-1)
        .to1DArray();
    // The last parameter is the θ of a constant, whose step is a straight line in sinh θ.
    const moved = (step) =>
      start.map((value, i) =>
        i < start.length - 1 ? value + step[i] : Math.asinh(Math.sinh(value) + Math.cosh(value) * step[i]),
      );
    const v = damped(r(start));
    const [ahead, here, behind] = [0.5, 0, -0.5].map((h) => r(moved(v.map((each) => h * each))));
    const a = damped(here.map((value, n) => 4 * (ahead[n] - 2 * value + behind[n])));
    const { weights } = await train(await testEngine(name, { tiny: true }), setup, 1);
    expectClose([...weights.generator, Math.asinh(weights.found[0] / 2)], moved(v.map((each, i) => each + a[i] / 2)));
  });
});

describe('Gauss–Newton', () => {
  const gramOf = async (settings, prime?) =>
    (await linearised(cpu, setupOf('heat', { ...TINY, ...settings }), prime))[0];

  it('honours point weights', async () => {
    const doubled = (executable) => executable.write('logWeight.0', Array(TINY.points).fill(Math.LN2));
    expectClose(await gramOf({ method: 'pinn+pw' }, doubled), await gramOf({ lambda: [2, 3] }), 1e-5);
  });

  it('honours the data term', async () => {
    const [none, once, thrice] = [
      await gramOf({}),
      ...(await Promise.all([1, 3].map((dataWeight) => gramOf({ method: 'pinn+data', dataWeight })))),
    ];
    // The last parameter is the output's bias, and each label's scaled misfit has slope 1 in it.
    expect(once.at(-1) - none.at(-1)).toBeCloseTo(1, 4);
    expectClose(
      thrice,
      once.map((value, i) => 3 * value - 2 * none[i]),
      1e-5,
    );
  });

  it.each(['mlp', 'gated'])(
    'lowers the loss of %s on a smooth problem by five orders in sixty steps',
    async (architecture) => {
      const { log } = await train(
        cpu,
        setupOf('poisson', { architecture, optimizer: 'gauss-newton', width: 10, points: 200, conditionPoints: 60 }),
        60,
      );
      expect(log.series.loss.at(-1)).toBeLessThan(1e-5 * log.series.loss[0]);
    },
  );

  it.each([
    [{ method: 'ga-pinn' }, /sum of squares/],
    [{ method: 'dgm' }, /batch/],
    [{ depth: 5, width: 100 }, /40,801 weights/],
  ])('refuses %o with the reason', (settings, reason) => {
    expect(() => setupOf('burgers', { optimizer: 'gauss-newton', ...settings })).toThrow(reason);
  });
});

it('SGD steps down the gradient at a rate that decays and then holds', async () => {
  const settings = { optimizer: 'sgd', depth: 1, width: 3, points: 7, rate: 0.05, decay: 4, decaySteps: 2 };
  const setup = setupOf('poisson', settings);
  const residuals = residualsOf(setup);
  const objective = (weights) => [scaledResiduals(setup, residuals(weights)).reduce((sum, r) => sum + r * r, 0)];
  const expected = [0.05, 0.025, 0.0125, 0.0125].reduce((weights, rate) => {
    const gradient = differences(objective, weights).flat();
    return weights.map((value, i) => value - rate * gradient[i]);
  }, Array.from(setup.weights.generator));
  expectClose((await train(cpu, setup, 4)).weights.generator, expected, 1e-6);
});
