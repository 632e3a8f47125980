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

/** Throws if a buffer is beyond WebGPU's default limit. */
function onGpu(problem, settings) {
  const { declarations, programs } = trainingProgram(prepare({ problem, settings, changes: [] }));
  const layout = new Layout(declarations.lengths);
  const commands = Object.values(programs).flatMap((ops) =>
    commandsOf(layout, ops, { roundWork: 4e9, maxWorkgroups: 512 }),
  );
  return {
    bytes: 4 * Object.values(layout.floats).reduce((a, b) => a + b),
    workgroups: Math.max(...commands.map(({ workgroups }) => workgroups)),
  };
}

it("a run beyond WebGPU's largest buffer is refused", () => {
  const { burgers } = BUILTIN_PROBLEMS;
  const settings = { ...presetSettings(burgers, 'quick'), depth: 16, width: 512, points: 8 };
  expect(() => onGpu(burgers, settings)).toThrow(/too large for a WebGPU buffer of 128 MiB/);
});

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

  it("takes a small share of a GPU's memory at the paper's size", () => {
    const { bytes, workgroups } = onGpu(problem, { ...presetSettings(problem, 'paper'), method: 'ga-pinn+pw' });
    expect(bytes).toBeLessThanOrEqual(300 << 20);
    expect(workgroups).toBeLessThanOrEqual(65_535);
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
