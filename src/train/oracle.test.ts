/** Every engine against float64 PyTorch, at awkward sizes. test/oracle/make_oracle.py writes its results. */
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { testEngine } from '../../test/engines';
import { expectClose, expectRelative, gradientOf, setupOf, train } from '../../test/runs';
import { ENGINES } from '../engine/contract';
import { BUILTIN_PROBLEMS } from '../problem/builtin';
import { pointsFromRows } from '../problem/points';
import { Evaluator } from './evaluator';
import { residualProbe } from './probe';

const flat = (layers) => Float32Array.from(layers.flatMap(({ weights, bias }) => [...weights.flat(), ...bias]));

/** In every element, and in norm however small the numbers are. */
function expectMatch(actual, expected, label = '') {
  expectClose(actual, expected, 1e-4, label);
  expectRelative(actual, expected, 1e-5, label);
}

it('a small gradient that is wrong by a thousandth does not match', () => {
  const gradient = flat(JSON.parse(readFileSync('test/oracle/burgers.json', 'utf8')).start.gradient).map(
    (g) => g / 100,
  );
  expect(() =>
    expectMatch(
      gradient.map((g) => 1.001 * g),
      gradient,
    ),
  ).toThrow();
});

function oracleSetup(oracle, method) {
  const { generator, discriminator, terms, labelled, settings, architecture = 'mlp' } = oracle;
  const drawn = setupOf(oracle.problem, {
    method,
    scaling: false,
    activation: oracle.activation,
    architecture,
    // The layers other than the hidden ones are the output, and in a gated network the two encoders.
    depth: generator.length - { mlp: 1, gated: 3 }[architecture],
    width: generator[0].bias.length,
    discriminatorDepth: discriminator.length - 1,
    discriminatorWidth: discriminator[0].bias.length,
    rate: settings.learningRate,
    generatorRate: settings.generatorRate,
    discriminatorRate: settings.discriminatorRate,
    dataWeight: settings.dataWeight,
    lambda: terms.map(({ weight }) => weight),
    e: terms.map(({ e }) => e),
    q: [settings.q],
  });
  const pointsOf = (rows) => pointsFromRows(rows, rows[0].length);
  return {
    ...drawn,
    points: terms.map(({ points }) => pointsOf(points)),
    labelled: drawn.labelled && { points: pointsOf(labelled.points), values: pointsOf(labelled.values).coordinates },
    weights: {
      generator: flat(generator),
      discriminator: drawn.weights.discriminator && flat(discriminator),
      found: [],
    },
  };
}

describe.each(ENGINES)('the %s engine', (name) => {
  let engine;
  beforeAll(async () => {
    engine = await testEngine(name);
  });

  // Most of the time goes on compiling shaders, which Dawn does on threads of its own.
  describe.concurrent.each([...Object.keys(BUILTIN_PROBLEMS), 'burgers-gated', 'helmholtz-gated'])(
    'on %s',
    (problem) => {
      const oracle = JSON.parse(readFileSync(`test/oracle/${problem}.json`, 'utf8'));

      it('matches the residuals, loss and gradient', async () => {
        const setup = oracleSetup(oracle, 'pinn');
        for (const [term, points] of setup.points.entries()) {
          const probe = await residualProbe(engine, setup, term, points);
          const components = await probe.evaluate(setup.weights);
          probe.dispose();
          const expected = oracle.start.residuals[term];
          expectMatch(
            expected.flatMap((_, n) => components.map((column) => column[n])),
            expected.flat(),
          );
        }
        const evaluator = new Evaluator(engine);
        const loss = await evaluator.loss(setup, setup.weights, setup.points, setup.config.settings.lambda);
        evaluator.dispose();
        expectMatch([loss], [oracle.start.loss]);
        expectMatch(await gradientOf(engine, setup), flat(oracle.start.gradient));
      });

      it.each(Object.keys(oracle.after))('matches six iterations of %s', async (method) => {
        const expected = oracle.after[method];
        const { log, weights, terms } = await train(engine, oracleSetup(oracle, method), oracle.iterations);
        for (const key of Object.keys(expected.log[0]).filter((each) => each !== 'rho')) {
          expectMatch(
            log.series[key],
            expected.log.map((row) => row[key]),
            key,
          );
        }
        expectMatch(weights.generator, flat(expected.generator), 'G');
        if (expected.discriminator) expectMatch(weights.discriminator, flat(expected.discriminator), 'D');
        expected.pointWeights?.forEach((omegas, term) => {
          expectMatch(
            log.series[`rho.${term}`],
            expected.log.map(({ rho }) => rho[term]),
            'ρ',
          );
          expectMatch(
            terms[term].logWeights.map(Math.exp),
            omegas.map((omega) => omega * omegas.length),
            'N·ω',
          );
        });
      });
    },
  );
});
