/** Runs of the built-in problems, for the suites. */
import { BUILTIN_PROBLEMS } from '../src/problem/builtin';
import { type Preset, presetSettings } from '../src/study/presets';
import type { Settings } from '../src/train/settings';
import { prepare, type Setup } from '../src/train/setup';

export function builtinSetup(name: string, preset: Preset, settings: Partial<Settings> = {}): Setup {
  const problem = BUILTIN_PROBLEMS[name];
  return prepare({ problem, changes: [], settings: { ...presetSettings(problem, preset), ...settings } });
}

/** For timing: nothing ends the run early. */
export const ENDLESS: Partial<Settings> = { steps: 5e6, stopLoss: null, seconds: null };

export async function elapsed(action: () => Promise<unknown> | unknown): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}
