/** Ours beside the peers that run in JavaScript, for the command line and the benchmark page alike. */
import type { Engine } from '../src/engine/contract';
import type { Gpu } from '../src/engine/webgpu/device';
import type { Setup } from '../src/train/setup';
import { FORMS } from './peers/burgers';
import type { Result } from './tables';
import { type Contender, ourContender, setupOf, timeSteps, type Workload } from './workload';

export interface Entrant {
  name: string;
  start(setup: Setup): Promise<Contender>;
  /** Why it sits a workload out, if it does. */
  excuse?(workload: Workload): string | undefined;
}

export const ours = (name: string, engine: Engine): Entrant => ({
  name,
  start: (setup) => ourContender(engine, setup),
});

export const jaxJs = (device: 'wasm' | 'webgpu'): Entrant[] =>
  FORMS.map((form) => ({
    name: `jax-js, ${device}, ${form} jets`,
    start: async (setup) => (await import('./peers/jaxJs')).jaxJsContender(device, form, setup),
  }));

export const tfjs = (backend: string, select: () => Promise<unknown>): Entrant => ({
  name: `TensorFlow.js ops, ${backend}, merged jets`,
  async start(setup) {
    await select();
    return (await import('./peers/tfjs')).tfjsContender('merged', setup);
  },
});

/** Ours first. */
export async function gpuEntrants(gpu: Gpu): Promise<Entrant[]> {
  const { createWebGpuEngine } = await import('../src/engine/webgpu/engine');
  const excuse = ({ width }: Workload): string | undefined =>
    gpu.software && width > 64 ? 'too slow on a software adapter' : undefined;
  const tfjsEngine: Entrant = {
    name: 'Our tfjs engine',
    start: async (setup) =>
      ourContender(await (await import('../src/engine/tfjs/engine')).createTfjsEngine(gpu), setup),
    excuse,
  };
  const select = async (): Promise<void> =>
    (await import('../src/engine/tfjs/backend')).useGpu(gpu, { reproducible: false });
  return [
    ours('Our WebGPU engine', createWebGpuEngine(gpu)),
    ...jaxJs('webgpu'),
    { ...tfjs('webgpu', select), excuse },
    tfjsEngine,
  ];
}

/** Counts the dispatches, of any library, while `action` runs. */
export async function countDispatches(action: () => Promise<unknown>): Promise<number> {
  const { prototype } = GPUComputePassEncoder;
  const { dispatchWorkgroups } = prototype;
  let count = 0;
  prototype.dispatchWorkgroups = function (...size) {
    count++;
    return dispatchWorkgroups.apply(this, size);
  };
  await action().finally(() => (prototype.dispatchWorkgroups = dispatchWorkgroups));
  return count;
}

export async function race(entrant: Entrant, workload: Workload, seconds: number, onGpu: boolean): Promise<Result> {
  const { name } = entrant;
  const absent = entrant.excuse?.(workload);
  if (absent) return { name, absent };
  try {
    const contender = await entrant.start(setupOf(workload));
    let dispatches: number | undefined;
    const counted = async (count: number): Promise<number> => {
      let loss = NaN;
      dispatches = Math.round((await countDispatches(async () => (loss = await contender.steps(count)))) / count);
      return loss;
    };
    const timing = await timeSteps(onGpu ? { ...contender, steps: counted } : contender, seconds);
    return { name, ...timing, dispatches };
  } catch (error) {
    return { name, absent: (error as Error).message };
  }
}
