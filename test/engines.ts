import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { chromium } from '@playwright/test';
import { openDawn } from '../src/cli/engines';
import { createCpuEngine } from '../src/engine/cpu/engine';
import { createWebGpuEngine } from '../src/engine/webgpu/engine';
import { findChromium } from './chromium';

/** The Vulkan driver of Chromium's software adapter, so that WGSL runs on a machine without a GPU. */
export function swiftShader() {
  const folders = [dirname(realpathSync(findChromium() ?? chromium.executablePath())), '/usr/lib/chromium'];
  return folders.map((folder) => join(folder, 'vk_swiftshader_icd.json')).find((path) => existsSync(path));
}

let gpu;

export async function testGpu() {
  const driver = process.env.VK_ICD_FILENAMES ?? swiftShader();
  if (driver) process.env.VK_ICD_FILENAMES = driver;
  gpu ??= await openDawn();
  if (!gpu) throw new Error('Dawn found no WebGPU adapter, not even the software one of Chromium.');
  return gpu;
}

/** `tiny` forces every pass into many small chunks. */
export async function testEngine(name, { tiny = false } = {}) {
  if (name === 'cpu') return createCpuEngine(tiny ? { roundWork: 1e5 } : {});
  const device = await testGpu();
  if (name === 'webgpu') return createWebGpuEngine(device, tiny ? { roundWork: 1, maxLanes: 7 } : undefined);
  const { createTfjsEngine } = await import('../src/engine/tfjs/engine');
  return createTfjsEngine(device, tiny ? { chunkPoints: 700 } : {});
}
