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
  Object.defineProperty(globalThis, 'navigator', { value: { gpu: dawn.create(options) }, configurable: true });
  return openGpu(navigator.gpu);
}

export async function openEngine(name: EngineName, threads: number): Promise<Engine> {
  if (name === 'cpu') return createCpuEngine({ threads: { count: threads, spawn } });
  const gpu = await (name === 'tfjs' ? openDawn().catch(() => null) : openDawn());
  const { createTfjsEngine } = name === 'tfjs' ? await import('../engine/tfjs/engine') : { createTfjsEngine: null };
  if (!gpu && createTfjsEngine) return createTfjsEngine('cpu');
  if (!gpu) throw new InputError('WebGPU found no adapter on this machine. Use --engine cpu.');
  const engine = (await createTfjsEngine?.(gpu)) ?? (await import('../engine/webgpu/engine')).createWebGpuEngine(gpu);
  await checkAgainst(engine, createCpuEngine()).catch((error: Error) => {
    throw new InputError(`WebGPU on ${gpu.description} failed its check: ${error.message}. Use --engine cpu.`);
  });
  return { ...engine, dispose: () => gpu.device.destroy() };
}
