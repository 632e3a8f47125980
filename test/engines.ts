import { openDawn } from '../src/cli/engines';
import { createCpuEngine } from '../src/engine/cpu/engine';
import { createWebGpuEngine } from '../src/engine/webgpu/engine';

let gpu;

export async function testGpu() {
  gpu ??= await openDawn();
  if (!gpu) throw new Error('Dawn found no WebGPU adapter, not even the software one of Chromium.');
  return gpu;
}

/** `tiny` forces every pass into many small chunks. */
export async function testEngine(name, { tiny = false } = {}) {
  if (name === 'cpu') return createCpuEngine(tiny ? { roundWork: 1e5 } : {});
  const device = await testGpu();
  if (name === 'webgpu') return createWebGpuEngine(device, tiny ? { roundWork: 1, maxWorkgroups: 7 } : undefined);
  const { createTfjsEngine } = await import('../src/engine/tfjs/engine');
  return createTfjsEngine(device, tiny ? { chunkPoints: 700 } : {});
}
