/** Opens an engine, for the page and the command line alike. One that uses a GPU is checked before it is trusted. */
import type { Engine, EngineName } from '../engine/contract';
import { type CpuOptions, createCpuEngine } from '../engine/cpu/engine';
import type { Gpu } from '../engine/webgpu/device';
import { InputError } from '../problem/problem';
import { checkAgainst } from './selfCheck';

export interface Hardware {
  /** Null if there is no adapter. */
  gpu(): Promise<Gpu | null>;
  threads: CpuOptions['threads'];
}

/** A refusal's message is a clause, for the caller to finish with what follows from it. */
export async function openEngine(name: EngineName, hardware: Hardware): Promise<Engine> {
  if (name === 'cpu') return createCpuEngine({ threads: hardware.threads });
  const gpu = await hardware.gpu();
  const engine =
    name === 'tfjs'
      ? await (await import('../engine/tfjs/engine')).createTfjsEngine(gpu ?? 'cpu')
      : gpu && (await import('../engine/webgpu/engine')).createWebGpuEngine(gpu);
  if (!engine) throw new InputError('WebGPU found no adapter');
  if (!gpu) return engine;
  await checkAgainst(engine, createCpuEngine()).catch((error: Error) => {
    throw new InputError(`WebGPU on ${gpu.description} failed its check (${error.message})`);
  });
  return engine;
}
