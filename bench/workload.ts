/** The benchmark's workload: one Adam step on the loss of the Burgers equation alone, as the peers do it too. */
import type { Engine } from '../src/engine/contract';
import { parameterCount } from '../src/engine/network';
import { InputError } from '../src/problem/problem';
import { settingFromText } from '../src/experiment/validate';
import { DEFAULTS } from '../src/train/settings';
import { prepare, type Setup } from '../src/train/setup';
import { Trainer } from '../src/train/trainer';

export interface Workload {
  name: string;
  depth: number;
  width: number;
  points: number;
}

export const WORKLOADS: Workload[] = [
  { name: 'small', depth: 4, width: 32, points: 2048 },
  { name: 'paper', depth: 8, width: 20, points: 10_000 },
  { name: 'wide', depth: 5, width: 100, points: 5000 },
];

/** A name from `WORKLOADS`, or "depth,width,points". */
export function workloadFrom(text: string): Workload {
  const named = WORKLOADS.find(({ name }) => name === text);
  if (named) return named;
  const sizes = text.split(',');
  if (sizes.length !== 3)
    throw new InputError(`"${text}" is not a workload. Give small, paper, wide, or depth,width,points.`);
  const [depth, width, points] = (['depth', 'width', 'points'] as const).map((name, k) =>
    settingFromText(name, sizes[k]),
  );
  return { name: 'custom', depth, width, points };
}

const PROBLEM = `domain t in [0, 1], x in [-1, 1]
unknown u
let nu = 0.01/pi
equation u_t + u*u_x = nu*u_xx`;

export const setupOf = ({ depth, width, points }: Workload): Setup =>
  prepare({
    problem: PROBLEM,
    changes: [],
    settings: { ...DEFAULTS, depth, width, points, scaling: false, steps: 5e6 },
  });

/** Of the matrix products: three channels (u, u_x and u_t − ν·u_xx), each with a multiply-add for a weight forward and two backward. */
export function operationsPerStep(workload: Workload): number {
  const { model } = setupOf({ ...workload, points: 1 });
  return 18 * workload.points * parameterCount(model.network);
}

/** Something that trains. `steps` resolves, with the loss before the last step, once the device has finished. */
export interface Contender {
  steps(count: number): Promise<number>;
  dispose(): void;
}

export async function ourContender(engine: Engine, setup: Setup): Promise<Contender> {
  const trainer = await Trainer.create(engine, setup);
  return {
    steps: async (count) => (await trainer.advance(count)).series.loss.at(-1) ?? NaN,
    dispose: () => trainer.dispose(),
  };
}

export interface Timing {
  /** The median over the batches. */
  milliseconds: number;
  /** Before the second step, so that contenders are held to the same gradient and update as well. */
  loss: number;
}

export const median = (values: readonly number[]): number => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};

/** Times batches of about a tenth of `seconds` each, after a warm-up, and disposes of the contender. */
export async function timeSteps(contender: Contender, seconds: number): Promise<Timing> {
  async function timed(count: number): Promise<number> {
    const start = performance.now();
    await contender.steps(count);
    return (performance.now() - start) / count;
  }
  try {
    const loss = await contender.steps(2);
    const samples: number[] = [];
    let count = 1;
    for (let spent = 0; spent < 1000 * seconds || samples.length < 2;) {
      const milliseconds = await timed(count);
      samples.push(milliseconds);
      spent += count * milliseconds;
      count = Math.max(1, Math.min(4 * count, Math.round((100 * seconds) / milliseconds)));
    }
    return { milliseconds: median(samples.slice(Math.floor(samples.length / 3))), loss };
  } finally {
    contender.dispose();
  }
}
