/** Holds an engine against another, on every kind of operation that a run uses, before it is trusted. */
import { type Engine, HALT } from '../engine/contract';
import { BUILTIN_PROBLEMS } from '../problem/builtin';
import { trainingProgram } from './program';
import { DEFAULTS, type Settings } from './settings';
import { prepare } from './setup';
import { HALTS } from './stopping';

const TOLERANCE = 1e-3;

/** One term, because compiling its shaders delays every start. */
const LINE = 'domain x in [0, 1]\nunknown u\nequation u_x = u';

interface Check {
  problem: string;
  settings: Partial<Settings>;
  /** After one pass: what to call each buffer that must agree. */
  buffers: Record<string, string>;
}

const CHECKS: Check[] = [
  {
    // These points span many workgroups. SOAP's covariances are matrix products of the gradient.
    problem: BUILTIN_PROBLEMS.burgers,
    settings: { optimizer: 'soap', depth: 3, width: 18, points: 333, conditionPoints: 37 },
    buffers: { loss: 'loss', 'G.gradient': 'gradient', 'G.covariance': 'matrix product' },
  },
  {
    problem: LINE,
    settings: { optimizer: 'gauss-newton', activation: 'sin', depth: 1, width: 5, points: 70 },
    buffers: { 'G.gradient': 'gradient through sin', 'gaussNewton.gram': 'JᵀJ' },
  },
];

/** The buffers, and whether the engine halts once the weights are too large to give a finite loss. */
async function outcomeOf(engine: Engine, check: Check): Promise<{ values: Float32Array[]; halts: boolean }> {
  const setup = prepare({ problem: check.problem, settings: { ...DEFAULTS, ...check.settings }, changes: [] });
  const { declarations, programs, terms } = trainingProgram(setup);
  const grams = Object.values(programs).flatMap((ops) => ops.filter(({ kind }) => kind === 'gram'));
  const executable = await declarations.build(engine, { physics: programs.physics, grams });
  try {
    declarations.writeControls(executable, setup.config.settings);
    terms.forEach(({ columns }, term) => columns.write(executable, setup.points[term]));
    await executable.run(['physics', 'grams']);
    const values = await executable.read(Object.keys(check.buffers));
    executable.write(setup.model.network.weights, setup.weights.generator.with(-1, 1e30));
    await executable.run(['physics']);
    const [[halt]] = await executable.read([HALT]);
    return { values, halts: HALTS[halt] === 'diverged' };
  } finally {
    executable.dispose();
  }
}

/** Throws, saying what differs, unless the two engines agree. */
export async function checkAgainst(engine: Engine, trusted: Engine): Promise<void> {
  for (const check of CHECKS) {
    const [actual, expected] = [await outcomeOf(engine, check), await outcomeOf(trusted, check)];
    Object.values(check.buffers).forEach((name, k) => {
      const truth = expected.values[k];
      const miss = Math.hypot(...truth.map((value, i) => value - actual.values[k][i])) / Math.hypot(...truth);
      if (!(miss <= TOLERANCE))
        throw new Error(`its ${name} differs from the CPU engine's by ${(100 * miss).toPrecision(2)}%`);
    });
    if (!actual.halts) throw new Error('it does not notice a loss that is not finite');
  }
}
