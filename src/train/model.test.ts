/** Several networks, input features and an output transform, against the model written out as one expression. */
import { expect, it } from 'vitest';
import { testEngine } from '../../test/engines';
import { expectTrueJacobian, residualsOf } from '../../test/jets';
import { composedSetup } from '../../test/models';
import { expectRelative, setupOf, train } from '../../test/runs';
import { ENGINES } from '../engine/contract';
import { createCpuEngine } from '../engine/cpu/engine';
import { dense, input, pointwise } from '../engine/network';
import { tilingOf } from '../engine/tiles';
import { commandsOf } from '../engine/webgpu/program';
import { Layout } from '../engine/webgpu/wgsl';
import { add } from '../expr/graph';
import { pointsFromRows } from '../problem/points';
import { Evaluator } from './evaluator';
import { fieldProbe, residualProbe } from './probe';
import { trainingProgram } from './program';

const setup = composedSetup({ optimizer: 'gauss-newton' });
const residuals = residualsOf(setup);

it('a probe gives the residuals of a composed model', async () => {
  const expected = residuals([...setup.weights.generator, 2]);
  for (const [term, points] of setup.points.entries()) {
    const probe = await residualProbe(createCpuEngine(), setup, term, points);
    (await probe.evaluate(setup.weights)).forEach((values, c) => expectRelative(values, expected[term][c]));
  }
});

it.each(ENGINES)(
  'the %s engine gives its gradient and JᵀJ, over tiles that each reach only some of its networks',
  async (name) => expectTrueJacobian(await testEngine(name, { tiny: true }), setup),
);

it.each(['soap', 'gauss-newton'])(
  'a composed model trains with %s, and its hard constraint holds',
  async (optimizer) => {
    const cpu = createCpuEngine();
    const setup = composedSetup({ optimizer });
    const { log, weights } = await train(cpu, setup, 60);
    expect(log.series.loss.at(-1)).toBeLessThan(0.5 * log.series.loss[0]);
    const rows = [
      [0, 0.5],
      [0, 2],
      [1, 2],
    ];
    const [u, , a] = await (await fieldProbe(cpu, setup, pointsFromRows(rows, 2))).evaluate(weights);
    expectRelative(u.slice(0, 2), [Math.cos(0.5), Math.cos(2)], 1e-6);
    expect(a[1]).toBe(a[2]);
  },
);

it('a term goes through only the networks that it reads', () => {
  const pass = trainingProgram(setup).programs.physics.find(({ kind }) => kind === 'pass');
  const layers = ({ program }) => program.instructions.filter(({ kind }) => kind === 'weightGradient').length;
  const { batches } = tilingOf(pass, () => 8);
  expect([batches[0], ...batches.slice(-2)].map(layers)).toEqual([5, 3, 2]);
});

it("a deep network's shader is about as long as a shallow one's", () => {
  const [shallow, deep] = [4, 16].map((depth) => {
    const { declarations, programs } = trainingProgram(setupOf('burgers', { depth }));
    const commands = commandsOf(new Layout(declarations.lengths), programs.physics, {
      roundWork: 4e9,
      maxWorkgroups: 8,
    });
    return commands
      .map(({ source }) => source)
      .join('\n')
      .split('\n').length;
  });
  expect(deep).toBe(shallow);
});

it('runs that differ only in their architecture do not share a probe', async () => {
  const evaluator = new Evaluator(createCpuEngine());
  for (const architecture of ['mlp', 'gated']) {
    const run = setupOf('poisson', { architecture });
    expect(await evaluator.score(run, run.weights)).toEqual(
      await new Evaluator(createCpuEngine()).score(run, run.weights),
    );
  }
});

it('operands of different widths are refused', () => {
  const x = input(2);
  expect(() => pointwise(add, x, dense(x, 3))).toThrow(/differ in width/);
});
