/** The settings that a problem opens with. */
import { gradient } from '../expr/differentiate';
import type { Expr } from '../expr/graph';
import { builtinName } from '../problem/builtin';
import { derivativesIn } from '../problem/derivatives';
import { parseProblem } from '../problem/parse';
import { InputError, type Problem } from '../problem/problem';
import { type Method, METHODS } from '../train/methods';
import { type Optimizer, OPTIMIZERS } from '../train/optimizers/table';
import { DEFAULTS, MAX_STEPS, type Settings } from '../train/settings';
import quickPw from './quickPw.json';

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

/** Tuned on seeds from 100 up, for about ten seconds of one core. */
const QUICK_BASE: Partial<Settings> = { optimizer: 'soap', rate: 1e-2, decay: 30, depth: 3, width: 24, steps: 4000 };

// prettier-ignore
const QUICK: Record<string, Partial<Settings>> = {
  burgers: { depth: 5, width: 12, points: 7000, steps: 3500 },
  schrodinger: { depth: 4, width: 20, points: 1024, resampleEvery: 100, steps: 8000 },
  'poisson-10d': { points: 512, conditionPoints: 2048, labels: 100 },
  heat: { points: 1024, steps: 6000 },
};

/** From the search in docs/results.md. `npm run results` writes it. */
const QUICK_PW = quickPw as Record<string, Partial<Settings>>;

function isLinear(problem: Problem): boolean {
  const nodesIn = (exprs: Expr[]): Expr[] => derivativesIn(problem, exprs).map(({ node }) => node);
  return problem.terms[0].residuals.every((residual) => nodesIn(gradient(residual, nodesIn([residual]))).length === 0);
}

const oscillates = (problem: Problem): boolean =>
  derivativesIn(problem, problem.terms[0].residuals).some(
    ({ axes }) => axes.filter((axis) => axis === problem.timeAxis).length > 1,
  );

/** One rule for every problem. It reads the form of the problem, and never its name or its reference. */
function accurate(problem: Problem): Partial<Settings> {
  const dimension = problem.coordinates.length;
  // A nonlinear equation can steepen into features that take more points to see, and more steps to place.
  // A wave takes more steps too, and an ODE's steps are cheap.
  const linear = isLinear(problem);
  const points = linear ? 2048 : 5120;
  const steps = dimension === 1 ? 400 : linear && !oscillates(problem) ? 200 : 320;
  return {
    optimizer: 'gauss-newton',
    activation: 'sin',
    depth: 4,
    width: 16,
    points: dimension === 1 ? points / 4 : points,
    conditionPoints: dimension === 1 ? 16 : 256 * dimension,
    resampleEvery: 5,
    steps,
  };
}

/** Switches the optimiser, along with the rate, decay and number of iterations that suit it. */
export function withOptimizer(settings: Settings, optimizer: Optimizer): Settings {
  if (optimizer === settings.optimizer) return settings;
  const [before, after] = [OPTIMIZERS[settings.optimizer], OPTIMIZERS[optimizer]];
  const rescaled = (count: number): number =>
    Math.min(MAX_STEPS, Math.ceil((count * before.stepTime) / after.stepTime));
  const switched = {
    ...settings,
    optimizer,
    steps: rescaled(settings.steps),
    resampleEvery: rescaled(settings.resampleEvery),
  };
  return { ...switched, ...after.rates(switched) };
}

/** Settings under which each of `methods` can run: SOAP stands in for an optimiser that would be refused. */
export const suitedTo = (settings: Settings, methods: (Method | undefined)[]): Settings =>
  OPTIMIZERS[settings.optimizer].needsLeastSquares &&
  methods.some((method) => method && METHODS[method].notLeastSquares)
    ? withOptimizer(settings, 'soap')
    : settings;

/** A preset with some settings given. Those that are not given follow the optimiser and the method. */
export const withGiven = (preset: Settings, given: Partial<Settings>): Settings => ({
  ...(given.optimizer ? withOptimizer(preset, given.optimizer) : suitedTo(preset, [given.method])),
  ...given,
});

export function presetSettings(problemText: string, preset: Preset): Settings {
  const name = builtinName(problemText);
  if (preset === 'paper') {
    if (!name)
      throw new InputError('The paper preset exists only for the six built-in problems. Choose quick or accurate.');
    return { ...DEFAULTS, ...PAPER_BASE, ...PAPER[name] };
  }
  const problem = parseProblem(problemText);
  // Heat's loss does not determine its solution, and nothing but data determines a constant to find.
  const method = name === 'heat' || problem.found.length > 0 ? 'pinn+data' : 'pinn';
  const chosen =
    preset === 'accurate' ? accurate(problem) : { ...QUICK_BASE, ...(name && { ...QUICK[name], ...QUICK_PW[name] }) };
  const settings: Settings = { ...DEFAULTS, method, ...chosen };
  return { ...settings, decaySteps: settings.steps };
}

export const defaultPreset = (problemText: string): Preset => (builtinName(problemText) ? 'quick' : 'accurate');

/** The runs that the page opens a problem with, as differences from its preset. */
export function openingRuns(problemText: string, preset: Preset): Partial<Settings>[] {
  const name = builtinName(problemText);
  if (name === 'heat') return [{ method: preset === 'accurate' ? 'pinn+data' : 'ga-pinn' }, { method: 'pinn' }];
  return name ? [{ method: 'pinn' }, { method: 'pinn+pw' }] : [{}];
}
