/** Every problem and method on one core: what an iteration costs, and what getting started costs. */
import { openEngine } from '../../src/cli/engines';
import type { Engine } from '../../src/engine/contract';
import { BUILTIN_PROBLEMS } from '../../src/problem/builtin';
import type { Preset } from '../../src/experiment/presets';
import { METHOD_NAMES } from '../../src/train/methods';
import { Scorer } from '../../src/train/metrics';
import type { Settings } from '../../src/train/settings';
import { Trainer } from '../../src/train/trainer';
import { figure, markdown } from '../tables';
import { builtinSetup, elapsed, ENDLESS } from '../runs';
import { median } from '../workload';

const SIZES: { title: string; preset: Preset; settings?: Partial<Settings> }[] = [
  { title: 'quick', preset: 'quick' },
  { title: 'paper', preset: 'paper' },
  ...[17, 50, 200].map((width) => ({
    title: `3×${width}, 1,001 points, Adam`,
    preset: 'quick' as const,
    settings: { depth: 3, width, points: 1001, optimizer: 'adam' as const, resampleEvery: 0 },
  })),
];

/** Milliseconds an iteration. The runs take turns, so that a drift in the machine's speed meets them alike. */
async function timeInTurns(trainers: Trainer[], count: number, seconds: number): Promise<number[]> {
  const samples = trainers.map((): number[] => []);
  for (const end = performance.now() + 1000 * seconds; performance.now() < end || samples[0].length < 4;) {
    for (const [k, trainer] of trainers.entries())
      samples[k].push((await elapsed(() => trainer.advance(count))) / count);
  }
  for (const trainer of trainers) trainer.dispose();
  return samples.map((each) => median(each.slice(1)));
}

async function methodRow(
  engine: Engine,
  problem: string,
  { preset, settings }: (typeof SIZES)[number],
): Promise<string[]> {
  const trainers: Trainer[] = [];
  for (const method of METHOD_NAMES)
    trainers.push(await Trainer.create(engine, builtinSetup(problem, preset, { ...settings, ...ENDLESS, method })));
  // SOAP renews its bases every ten iterations.
  const [plain, ...others] = await timeInTurns(trainers, trainers[0].settings.optimizer === 'soap' ? 10 : 1, 1.5);
  const extra = (milliseconds: number): string =>
    `${milliseconds < plain ? '' : '+'}${Math.round(100 * (milliseconds / plain - 1))}%`;
  return [problem, figure(plain), ...others.slice(0, -1).map(extra), figure(others[others.length - 1])];
}

export async function methodCosts(): Promise<void> {
  const engine = await openEngine('cpu', 1);
  for (const size of SIZES) {
    const rows: string[][] = [];
    for (const problem of Object.keys(BUILTIN_PROBLEMS)) rows.push(await methodRow(engine, problem, size));
    console.log(
      `\n### ms an iteration, and the extra over pinn: ${size.title}\n\n${markdown(['', ...METHOD_NAMES], rows)}`,
    );
  }
}

export async function startUpCosts(): Promise<void> {
  const engine = await openEngine('cpu', 1);
  const rows: string[][] = [];
  for (const problem of Object.keys(BUILTIN_PROBLEMS)) {
    for (const preset of ['quick', 'paper'] as const) {
      const restart = (settings: Partial<Settings>): Promise<number> =>
        elapsed(async () => (await Trainer.create(engine, builtinSetup(problem, preset, settings))).dispose());
      const times = [await restart({}), await restart({ seed: 1 }), await restart({ width: 23 })];
      const setup = builtinSetup(problem, preset);
      let scorer = null as Scorer | null;
      times.push(await elapsed(async () => (scorer = await Scorer.create(engine, setup))));
      await scorer?.score(setup.weights);
      times.push(await elapsed(() => scorer?.score(setup.weights)));
      scorer?.dispose();
      rows.push([`${problem}, ${preset}`, ...times.map(figure)]);
    }
  }
  const header = ['', 'first start', 'new seed', 'new width', 'reference at 10,000 points', 'field at 10,000 points'];
  console.log(`\n### ms to get started\n\n${markdown(header, rows)}`);
}

export async function growth(): Promise<void> {
  const rows: string[][] = [];
  for (const points of [1000, 10_000, 100_000, 1_000_000]) {
    const engine = await openEngine('cpu', 1);
    const setup = builtinSetup('burgers', 'paper', { ...ENDLESS, method: 'pinn+pw', points });
    const [milliseconds] = await timeInTurns([await Trainer.create(engine, setup)], 1, 1);
    rows.push([points.toLocaleString('en'), figure(milliseconds), figure(process.resourceUsage().maxRSS / 1024)]);
  }
  console.log(
    `\n### Burgers, pinn+pw, 8×20\n\n${markdown(['points', 'ms an iteration', 'peak MB of the process'], rows)}`,
  );
}
