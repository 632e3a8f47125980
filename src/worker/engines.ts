/** Chooses and starts an engine in a browser's worker. */
import type { Engine } from '../engine/contract';
import { createCpuEngine } from '../engine/cpu/engine';
import { type Gpu, openGpu } from '../engine/webgpu/device';
import { checkAgainst } from '../train/selfCheck';
import type { EngineChoice } from './protocol';
import type { OpenEngine } from './shelf';

const opened = (engine: Engine, notice: string | null = null): OpenEngine => ({
  engine,
  status: { name: engine.name, detail: engine.detail, notice },
});

const spawn = (): Worker => new Worker(new URL('./thread.ts', import.meta.url), { type: 'module' });

/** One device for the worker, until it is lost. */
let sharedGpu: Promise<Gpu | null> | undefined;

function gpuOfWorker(): Promise<Gpu | null> {
  sharedGpu ??= openGpu(navigator.gpu).then((gpu) => {
    void gpu?.device.lost.then(() => (sharedGpu = undefined));
    return gpu;
  });
  return sharedGpu;
}

async function engineOn(gpu: Gpu, choice: EngineChoice): Promise<Engine> {
  const engine =
    choice === 'tfjs'
      ? await (await import('../engine/tfjs/engine')).createTfjsEngine(gpu)
      : (await import('../engine/webgpu/engine')).createWebGpuEngine(gpu);
  await checkAgainst(engine, createCpuEngine());
  return engine;
}

export async function openEngine(choice: EngineChoice, threads: number): Promise<OpenEngine> {
  const onCpu = (notice?: string): OpenEngine =>
    opened(createCpuEngine({ threads: { count: threads, spawn } }), notice);
  if (choice === 'cpu') return onCpu();
  try {
    const gpu = await gpuOfWorker();
    if (!gpu && choice === 'tfjs') {
      const engine = await (await import('../engine/tfjs/engine')).createTfjsEngine('cpu');
      return opened(engine, 'WebGPU is not available, so TensorFlow.js runs in plain JavaScript, which is very slow.');
    }
    if (!gpu) return onCpu('WebGPU is not available in this browser, so training runs on the CPU.');
    if (choice === 'auto' && gpu.software)
      return onCpu('WebGPU has only a software adapter here, so the faster CPU engine runs.');
    return opened(await engineOn(gpu, choice));
  } catch (error) {
    return onCpu(`WebGPU failed its check, so training runs on the CPU: ${(error as Error).message}`);
  }
}
