/** The settings that a problem opens with. */
import { builtinName } from '../problem/builtin';
import { parseProblem } from '../problem/parse';
import { InputError } from '../problem/problem';
import { DEFAULTS, type Optimizer, type Settings } from '../train/settings';

export const PRESETS = ['quick', 'paper', 'accurate'] as const;
export type Preset = (typeof PRESETS)[number];

const PAPER_BASE: Partial<Settings> = {
  scaling: false,
  depth: 5,
  width: 100,
  conditionPoints: 100,
  discriminatorDepth: 2,
  discriminatorWidth: 100,
  steps: 100_000,
};

// prettier-ignore
const PAPER: Record<string, Partial<Settings>> = {
  burgers: { depth: 8, width: 20, discriminatorDepth: 9, discriminatorWidth: 20, points: 10_000, labels: 10, dataWeight: 10, stopLoss: 1e-4,
    e: [5e-4, 2e-2, 5e-4, 5e-4], q: [1e-3] },
  poisson: { points: 5000, labels: 5, dataWeight: 2, generatorRate: 1e-6, stopLoss: 5e-5,
    e: [5e-4, 5e-6], q: [1e-3, 5e-5] },
  helmholtz: { points: 20_000, conditionPoints: 200, lambda: [1, 20], labels: 3, dataWeight: 1, generatorRate: 1e-5, stopLoss: 1e-2,
    e: [5e-4], q: [1e-3, 6e-5] },
  schrodinger: { discriminatorDepth: 4, points: 20_000, labels: 10, dataWeight: 10, stopLoss: 1e-3,
    e: [5e-4, 5e-4, 1e-4, 1e-4], q: [1e-3, 5e-3] },
  'poisson-10d': { points: 10_000, conditionPoints: 10_000, labels: 100, dataWeight: 1, stopLoss: 2e-3,
    e: [5e-4], q: [1e-3] },
  heat: { points: 5000, labels: 10, dataWeight: 2, stopLoss: 5e-6,
    e: [5e-4, 5e-6], q: [1e-3, 5e-5] },
};

const RATES: Record<Optimizer, Partial<Settings>> = {
  adam: { rate: 1e-3, decay: 1 },
  sgd: { rate: 1e-2, decay: 1 },
  soap: { rate: 3e-3, decay: 30 },
  'gauss-newton': {},
};

/** Switches the optimiser, along with the rate and decay that suit it. */
export const withOptimizer = (settings: Settings, optimizer: Optimizer): Settings =>
  optimizer === settings.optimizer ? settings : { ...settings, optimizer, ...RATES[optimizer] };

export function presetSettings(problemText: string, preset: Preset): Settings {
  const name = builtinName(problemText);
  const method = parseProblem(problemText).learnt.length > 0 ? 'pinn+data' : 'pinn';
  if (preset === 'paper') {
    if (!name)
      throw new InputError('The paper preset exists only for the six built-in problems. Choose quick or accurate.');
    return { ...DEFAULTS, ...PAPER_BASE, ...PAPER[name] };
  }
  if (preset === 'quick')
    return withOptimizer({ ...DEFAULTS, method, steps: 3000, decaySteps: 3000, resampleEvery: 0 }, 'soap');
  return { ...DEFAULTS, method, optimizer: 'gauss-newton', depth: 4, width: 16, steps: 400, resampleEvery: 20 };
}

export const defaultPreset = (problemText: string): Preset => (builtinName(problemText) ? 'quick' : 'accurate');

/** The runs that the page opens a problem with, as differences from its preset. */
export function openingRuns(problemText: string): Partial<Settings>[] {
  if (builtinName(problemText) === 'heat') return [{ method: 'ga-pinn' }, { method: 'pinn' }];
  return builtinName(problemText) ? [{ method: 'pinn' }, { method: 'pinn+pw' }] : [{}];
}
