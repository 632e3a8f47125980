/** Node's threads and GPU, for an engine to run on. */
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { Engine, EngineName } from '../engine/contract';
import { type Gpu, openGpu } from '../engine/webgpu/device';
import { InputError } from '../problem/problem';
import { openEngine as openOn } from '../train/openEngine';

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

export async function openEngine(name: EngineName, threads: number): Promise<Engine> {
  // TensorFlow.js also runs without Dawn.
  const gpu = name === 'cpu' ? null : await (name === 'tfjs' ? openDawn().catch(() => null) : openDawn());
  const engine = await openOn(name, { gpu: async () => gpu, threads: { count: threads, spawn } }).catch((error) => {
    throw error instanceof InputError ? new InputError(`${error.message}. Use --engine cpu.`) : error;
  });
  return gpu ? { ...engine, dispose: () => gpu.device.destroy() } : engine;
}
