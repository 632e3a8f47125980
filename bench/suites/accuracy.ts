/** Time to accuracy: the `accurate` preset against a tenth of the authors' best error, in a tenth of their time. */
import { openEngine } from '../../src/cli/engines';
import type { Engine } from '../../src/engine/contract';
import { BUILTIN_PROBLEMS } from '../../src/problem/builtin';
import { openingRuns } from '../../src/experiment/presets';
import type { Setup } from '../../src/train/setup';
import { timePython } from '../peers/python';
import { figure, markdown } from '../tables';
import { builtinSetup, type Outcome, watchRun } from '../runs';
import { median } from '../workload';

/** `iterations` are those of the authors' run with the lowest error. */
const TARGETS: Record<string, { error: number; iterations: number; field: string }> = {
  burgers: { error: 4.7e-4, iterations: 17_585, field: 'u' },
  poisson: { error: 2e-3, iterations: 1601, field: 'u' },
  helmholtz: { error: 4.3e-4, iterations: 1485, field: 'u' },
  schrodinger: { error: 1.2e-3, iterations: 6080, field: 'h' },
  'poisson-10d': { error: 4.2e-3, iterations: 3304, field: 'u' },
  heat: { error: 8.3e-4, iterations: 3314, field: 'u' },
};

/** Presets are tuned on seeds from 100 up, and never on these. */
const SEEDS = [0, 1, 2, 3, 4];

function runToEnd(engine: Engine, problem: string, setup: Setup, scoreEvery: number): Promise<Outcome> {
  const { error, field } = TARGETS[problem];
  return watchRun(engine, setup, error, scoreEvery, (score) => score?.nrmseByField[field]);
}

function budget(python: string, problem: string): string {
  try {
    const { torch } = timePython(python, problem, builtinSetup(problem, 'paper'), ['torch'], 1);
    return figure((torch.milliseconds * TARGETS[problem].iterations) / 1e4);
  } catch {
    return 'no PyTorch';
  }
}

export async function accuracy(problems: string[], { python }: { python: string }): Promise<void> {
  const engine = await openEngine('cpu', 1);
  const header = ['', 'target', 'median NRMSE', 'each seed', 'budget, s', 'whole run, s', 'target met, s'];
  console.log(`\n### The accurate preset on one core, medians of five seeds\n\n${markdown(header, [])}`);
  for (const problem of problems.length > 0 ? problems : Object.keys(TARGETS)) {
    const outcomes: Outcome[] = [];
    for (const seed of SEEDS)
      outcomes.push(await runToEnd(engine, problem, builtinSetup(problem, 'accurate', { seed }), 5));
    const [error, seconds, reached] = (['error', 'seconds', 'reached'] as const).map((key) =>
      median(outcomes.map((each) => each[key])),
    );
    const errors = [[TARGETS[problem].error], [error], outcomes.map((each) => each.error)];
    const cells = errors.map((list) => list.map((value) => value.toExponential(1)).join(', '));
    console.log(
      `| ${[problem, ...cells, budget(python, problem), figure(seconds), reached < Infinity ? figure(reached) : 'never'].join(' | ')} |`,
    );
  }
}

/** What each problem's opening runs come to. */
export async function quickPresets(): Promise<void> {
  const engine = await openEngine('cpu', 1);
  console.log(
    `\n### The quick preset on one core, five seeds\n\n${markdown(['', 'median NRMSE', 'worst', 'seconds'], [])}`,
  );
  for (const [problem, text] of Object.entries(BUILTIN_PROBLEMS)) {
    for (const settings of openingRuns(text, 'quick')) {
      const outcomes: Outcome[] = [];
      for (const seed of SEEDS)
        outcomes.push(await runToEnd(engine, problem, builtinSetup(problem, 'quick', { ...settings, seed }), 1000));
      const errors = outcomes.map(({ error }) => error);
      const cells = [median(errors), Math.max(...errors)].map((error) => error.toExponential(1));
      console.log(
        `| ${problem}, ${settings.method} | ${cells.join(' | ')} | ${figure(median(outcomes.map(({ seconds }) => seconds)))} |`,
      );
    }
  }
}

export const ACCURACY_PROBLEMS = Object.keys(TARGETS);
