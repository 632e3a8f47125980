/** Forms of WGSL that compilers for Metal get wrong, and that no adapter here would show. */
import { expect, test } from 'vitest';
import { setupOf } from '../../../test/runs';
import { add, apply, variable } from '../../expr/graph';
import { trainingProgram } from '../../train/program';
import { commandsOf } from './program';
import { emit, Layout } from './wgsl';

const { declarations, programs } = trainingProgram(setupOf('burgers', { method: 'ga-pinn+pw' }));
const layout = new Layout(declarations.lengths);
const sources = Object.values(programs).flatMap((ops) =>
  commandsOf(layout, ops, { roundWork: 4e9, maxWorkgroups: 512 }).map(({ source }) => source),
);

test('only values that were stored before a barrier are tested for being finite', () => {
  const stages = sources.flatMap((source) => source.split('storageBarrier();'));
  const tested = stages.flatMap((stage) =>
    Array.from(stage.matchAll(/bitcast<u32>\((\w+)\)/g), ({ 1: name, index }) => {
      const [, value] = [...stage.slice(0, index).matchAll(new RegExp(`let ${name} = (.*);`, 'g'))].at(-1);
      expect(value).toMatch(/^heap\[\d+u\]$/);
      expect(stage).not.toContain(`${value} = `);
      return value;
    }),
  );
  for (const name of ['loss', 'generatorLoss', 'discriminatorLoss', 'G.gradientNorm', 'D.gradientNorm'])
    expect(tested).toContain(layout.element(name));
  expect(() => emit([apply('finite', add(variable('a'), 1))], 'f32', ({ name }) => name)).toThrow(/stored/);
});

test("a pass's barriers depend on nothing that is read from memory", () => {
  const passes = sources.filter((source) => source.includes('fn tile0'));
  expect(passes.length).toBeGreaterThan(3);
  for (const source of passes) expect(source).not.toMatch(/workgroupUniformLoad|var<workgroup>/);
});
