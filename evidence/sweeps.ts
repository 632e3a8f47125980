/** The sweeps behind docs/results.md. Sizes, budgets and stop levels were fixed on seed 100, with plain training alone. */
import { BUILTIN_PROBLEMS } from '../src/problem/builtin';
import { type Preset, presetSettings } from '../src/experiment/presets';
import type { Axis } from '../src/sweep/axis';
import type { Sweep } from '../src/sweep/sweep';
import { METHOD_NAMES } from '../src/train/methods';
import type { Settings } from '../src/train/settings';

export const PROBLEMS = Object.keys(BUILTIN_PROBLEMS);
export const SEEDS = 5;

function sweepOf(name: string, preset: Preset, given: Partial<Settings>, axes: Axis[], seeds: number): Sweep {
  const problem = BUILTIN_PROBLEMS[name];
  return {
    problem,
    preset,
    base: { ...presetSettings(problem, preset), ...given },
    given: {},
    axes,
    seeds,
    against: null,
  };
}

/** Plain training reaches each level at about 60% of its budget. All else is the paper's. */
// prettier-ignore
const REDUCED: Record<string, Partial<Settings>> = {
  burgers: { depth: 5, width: 16, points: 2500, steps: 8000, stopLoss: 1e-3 },
  poisson: { depth: 3, width: 24, points: 1024, steps: 6000, stopLoss: 1e-5 },
  helmholtz: { depth: 3, width: 24, points: 1024, steps: 6000, stopLoss: 6e-3 },
  schrodinger: { depth: 4, width: 20, points: 1024, steps: 6000, stopLoss: 2.5e-2 },
  'poisson-10d': { depth: 3, width: 24, points: 512, conditionPoints: 1024, steps: 4000, stopLoss: 6e-3 },
  heat: { depth: 3, width: 24, points: 1024, steps: 6000, stopLoss: 8e-6 },
};

export const reducedSweep = (name: string): Sweep =>
  sweepOf(
    name,
    'paper',
    { discriminatorDepth: 2, discriminatorWidth: 20, ...REDUCED[name] },
    [{ name: 'method', values: [...METHOD_NAMES] }],
    SEEDS,
  );

/** At the paper's rate these small networks train smoothly, which cannot test a claim about sharp fluctuation. */
export const ROUGH_RATE = 1e-2;

export function roughSweep(name: string): Sweep {
  const sweep = reducedSweep(name);
  return {
    ...sweep,
    base: { ...sweep.base, rate: ROUGH_RATE },
    axes: [{ name: 'method', values: ['pinn', 'pinn+pw'] }],
  };
}

export const FULL_METHODS = ['pinn', 'pinn+pw', 'ga-pinn', 'ga-pinn+pw'] as const;

/** At least twice the iterations of the authors' plain run. */
// prettier-ignore
const FULL_BUDGETS: Record<string, number> = {
  burgers: 40_000, poisson: 6000, helmholtz: 10_000, schrodinger: 22_000, 'poisson-10d': 10_000, heat: 8000,
};

/** The others would take an estimated one to two hours of a CPU core for each run. */
export const FULL_ON_CPU = ['burgers', 'poisson', 'heat'];

export const fullSweep = (name: string): Sweep =>
  sweepOf(name, 'paper', { steps: FULL_BUDGETS[name] }, [{ name: 'method', values: [...FULL_METHODS] }], 1);

/** For the equation, then the conditions: near each term's loss in the middle of a plain run. */
// prettier-ignore
const MIDDLE_LEVELS: Record<string, number[]> = {
  burgers: [1e-4], poisson: [1e-6, 1e-9], helmholtz: [1e-3, 1e-7], schrodinger: [1e-3, 1e-5], 'poisson-10d': [3e-4, 3e-5], heat: [1e-6, 1e-8],
};

export const LEVEL_FACTORS = [0.01, 1, 100];
export const STRENGTHS = [1e-3, 1e-2];
export const WEIGHTED_TERMS = ['equation', 'conditions', 'both'] as const;
export const TUNING = { first: 100, seeds: 2 };

export type PwSettings = Pick<Settings, 'e' | 'q' | 'weightedTerms'>;

/** PW with these settings against plain training, under the quick preset. */
export const pwSweep = (name: string, pw: PwSettings, seed: number, seeds: number): Sweep =>
  sweepOf(name, 'quick', { ...pw, seed }, [{ name: 'method', values: ['pinn', 'pinn+pw'] }], seeds);

export const candidatesOf = (name: string): PwSettings[] =>
  WEIGHTED_TERMS.flatMap((weightedTerms) =>
    STRENGTHS.flatMap((q) =>
      LEVEL_FACTORS.map((factor) => ({
        weightedTerms,
        q: [q],
        e: MIDDLE_LEVELS[name].map((level) => Number((level * factor).toPrecision(3))),
      })),
    ),
  );
