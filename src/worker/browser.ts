/** A browser's threads and GPU, for the engines of one of its workers. */
import { type Gpu, openGpu } from '../engine/webgpu/device';
import { openEngine } from '../train/openEngine';
import { EngineCache } from './engineCache';

/** Some builds of WebKit isolate a page and still give it no shared memory. */
export const sharesMemory = typeof SharedArrayBuffer !== 'undefined';

const spawn = (): Worker => new Worker(new URL('./thread.ts', import.meta.url), { type: 'module' });

/** One device for the worker, until it is lost. */
let sharedGpu: Promise<Gpu | null> | undefined;

function gpu(): Promise<Gpu | null> {
  sharedGpu ??= openGpu(navigator.gpu).then((opened) => {
    void opened?.device.lost.then(() => (sharedGpu = undefined));
    return opened;
  });
  return sharedGpu;
}

/** The CPU engine takes that many cores if its threads can share memory, and otherwise one. */
export const browserEngines = (cores: number): EngineCache =>
  new EngineCache((name) => openEngine(name, { gpu, threads: { count: sharesMemory ? cores : 1, spawn } }), gpu);
