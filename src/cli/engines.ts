/** Starts an engine on Node. */
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { Engine, EngineName } from '../engine/contract';
import { createCpuEngine } from '../engine/cpu/engine';
import { type Gpu, openGpu } from '../engine/webgpu/device';
import { InputError } from '../problem/problem';
import { checkAgainst } from '../train/selfCheck';

// Node 20 has the fused multiply-add that browsers use, but behind a flag.
if (process.versions.node.startsWith('20.')) setFlagsFromString('--experimental-wasm-relaxed-simd');

function spawn(): Worker {
  const thread = new Worker(new URL(/* @vite-ignore */ './thread.js', import.meta.url));
  thread.unref();
  return thread;
}

/** WebGPU through Dawn, the optional package `webgpu`. Null if it finds no adapter. */
export async function openDawn(options: string[] = []): Promise<Gpu | null> {
  const dawn = await import('webgpu').catch(() => {
    throw new InputError(
      'This engine needs Dawn, which is optional. Install it with "npm install webgpu", or use --engine cpu.',
    );
  });
  // TensorFlow.js looks for WebGPU where a browser has it. Dawn also lives only as long as this reference does.
  Object.assign(globalThis, dawn.globals);
  const value = { gpu: dawn.create(options), userAgent: `Node.js/${process.versions.node}` };
  Object.defineProperty(globalThis, 'navigator', { value, configurable: true });
  return openGpu(navigator.gpu);
}

async function checked(engine: Engine, gpu: Gpu): Promise<Engine> {
  await checkAgainst(engine, createCpuEngine()).catch((error: Error) => {
    throw new InputError(`WebGPU on ${gpu.description} failed its check: ${error.message}. Use --engine cpu.`);
  });
  return { ...engine, dispose: () => gpu.device.destroy() };
}

export async function openEngine(name: EngineName, threads: number): Promise<Engine> {
  if (name === 'cpu') return createCpuEngine({ threads: { count: threads, spawn } });
  if (name === 'tfjs') {
    const gpu = await openDawn().catch(() => null);
    const { createTfjsEngine } = await import('../engine/tfjs/engine');
    return gpu ? checked(await createTfjsEngine(gpu), gpu) : createTfjsEngine('cpu');
  }
  const gpu = await openDawn();
  if (!gpu) throw new InputError('WebGPU found no adapter on this machine. Use --engine cpu.');
  return checked((await import('../engine/webgpu/engine')).createWebGpuEngine(gpu), gpu);
}
