/** The gallery's problems, trained as a user's own file is: with default settings, on one core. */
import { openEngine } from '../../src/cli/engines';
import type { Engine } from '../../src/engine/contract';
import { GALLERY } from '../../src/problem/builtin';
import { pointsFromRows } from '../../src/problem/points';
import { fieldProbe } from '../../src/train/probe';
import { builtinSetup, type Outcome, watchRun } from '../runs';
import { figure, markdown } from '../tables';
import { median } from '../workload';

const SEEDS = [0, 1, 2];
const SCORE_EVERY = 5;

/** t, x and u, from the slab's series. */
const SLAB = [
  [0.5, 0, 0.6596184],
  [0.5, 1, 0.3131327],
  [1, 0, 0.3695557],
];

async function solve(engine: Engine, name: string, seed: number): Promise<Outcome> {
  const setup = builtinSetup(name, 'accurate', { seed });
  if (name === 'cooled-slab') {
    const probe = await fieldProbe(engine, setup, pointsFromRows(SLAB, 2));
    return watchRun(engine, setup, 2e-3, SCORE_EVERY, async (_, weights) => {
      const [u] = await probe.evaluate(weights);
      return Math.max(...SLAB.map(([, , truth], n) => Math.abs(u[n] - truth)));
    }).finally(probe.dispose);
  }
  return watchRun(engine, setup, 1e-3, SCORE_EVERY, (score, { found }) =>
    Math.max(
      score?.nrmse ?? NaN,
      ...setup.problem.found.map(({ exact }, k) => Math.abs(found[k] / (exact ?? NaN) - 1)),
    ),
  );
}

export async function gallery(problems: string[]): Promise<void> {
  const engine = await openEngine('cpu', 1);
  console.log(
    `\n### The gallery on one core\n\n${markdown(['', 'error on each seed', 'whole run, s', 'target met, s'], [])}`,
  );
  for (const name of problems.length > 0 ? problems : Object.keys(GALLERY)) {
    const outcomes: Outcome[] = [];
    for (const seed of SEEDS) outcomes.push(await solve(engine, name, seed));
    const times = (['seconds', 'reached'] as const).map((key) => figure(median(outcomes.map((each) => each[key]))));
    console.log(`| ${[name, outcomes.map(({ error }) => error.toExponential(1)).join(', '), ...times].join(' | ')} |`);
  }
}
