import { expect, test } from 'vitest';
import { expectClose, setupOf, train } from '../../test/runs';
import { createCpuEngine } from '../engine/cpu/engine';
import { widened } from './growth';
import { residualProbe } from './probe';

const cpu = createCpuEngine();

test.each([{ activation: 'tanh' }, { activation: 'sin', depth: 1 }, { architecture: 'gated' }])(
  'a widened network is the same function, and its new neurons learn: %o',
  async (settings) => {
    const [narrow, wide] = [5, 11].map((width) => setupOf('schrodinger', { depth: 3, ...settings, width }));
    const { weights } = await train(cpu, narrow, 20);
    const generator = widened(wide.problem, narrow.config.settings, wide.config.settings, weights.generator);
    const residuals = async (setup, generator) =>
      (await (await residualProbe(cpu, setup, 0, setup.points[0])).evaluate({ ...weights, generator }))[0];
    expectClose(await residuals(wide, generator), await residuals(narrow, weights.generator), 1e-6);

    const after = await train(cpu, { ...wide, weights: { ...weights, generator } }, 8);
    expect(after.weights.generator.filter((weight, i) => weight === generator[i])).toHaveLength(0);
  },
);

test('a network does not grow into a narrower one, or another kind', () => {
  const { problem, config, weights } = setupOf('burgers');
  for (const change of [{ width: 6 }, { depth: 3 }, { architecture: 'gated' }]) {
    expect(() => widened(problem, config.settings, { ...config.settings, ...change }, weights.generator)).toThrow(
      /wider/,
    );
  }
});
