import { describe, expect, it } from 'vitest';
import { commandsOf } from '../engine/webgpu/program';
import { Layout } from '../engine/webgpu/wgsl';
import { BUILTIN_PROBLEMS } from '../problem/builtin';
import { trainingProgram } from '../train/program';
import { METHOD_NAMES } from '../train/methods';
import { checkConfig } from '../train/refusals';
import { prepare } from '../train/setup';
import { openingExperiment } from './experiment';
import { PRESETS, presetSettings, withGiven, withOptimizer } from './presets';
import { parseSettings } from './validate';

describe.each(Object.entries(BUILTIN_PROBLEMS))('%s', (_, problem) => {
  it.each(PRESETS)('opens under the %s preset, and takes every method', (preset) => {
    const methods = METHOD_NAMES.map((method) => ({
      problem,
      changes: [],
      settings: withGiven(presetSettings(problem, preset), { method }),
    }));
    for (const config of [...openingExperiment(problem, preset).configs, ...methods]) {
      expect(parseSettings(config.settings)).toEqual(config.settings);
      expect(() => checkConfig(config)).not.toThrow();
    }
  });

  it("fits WebGPU's default limits at the paper's size", () => {
    const settings = { ...presetSettings(problem, 'paper'), method: 'ga-pinn+pw' };
    const { declarations, programs } = trainingProgram(prepare({ problem, settings, changes: [] }));
    const layout = new Layout(declarations.lengths);
    const commands = Object.values(programs).flatMap((ops) =>
      commandsOf(layout, ops, { roundWork: 4e9, maxWorkgroups: 512 }),
    );
    expect(4 * Math.max(...Object.values(layout.floats))).toBeLessThanOrEqual(128 << 20);
    expect(Math.max(...commands.map(({ workgroups }) => workgroups))).toBeLessThanOrEqual(65_535);
  });

  it('has an accurate preset that does not depend on its being built in', () => {
    const { method, ...own } = presetSettings(problem.replace(/^title .*/, 'title Mine'), 'accurate');
    expect(method).toBe('pinn');
    expect(presetSettings(problem, 'accurate')).toMatchObject(own);
  });
});

it('another optimiser gets about as much time as the one before', () => {
  const accurate = presetSettings(BUILTIN_PROBLEMS.burgers, 'accurate');
  const soap = withOptimizer(accurate, 'soap');
  expect(soap.steps).toBeGreaterThan(10 * accurate.steps);
  expect(withOptimizer(soap, 'gauss-newton')).toMatchObject({
    steps: accurate.steps,
    resampleEvery: accurate.resampleEvery,
  });
});
