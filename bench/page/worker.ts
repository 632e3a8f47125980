/** Runs the benchmark off the main thread, and posts its tables as they fill. */
import { openGpu } from '../../src/engine/webgpu/device';
import { browserEngines, sharesMemory } from '../../src/worker/browser';
import { type Entrant, gpuEntrants, jaxJs, ours, race } from '../race';
import { type Table, workloadTitle } from '../tables';
import { workloadFrom } from '../workload';

export interface Progress {
  tables: Table[];
  /** What is being timed; null once all is done. */
  busy: string | null;
  notice: string | null;
}

const SECONDS = 2;

async function measure(sizes: string[], progress: Progress): Promise<void> {
  const workloads = sizes.map(workloadFrom);
  const gpu = await openGpu(navigator.gpu);
  if (!gpu) progress.notice = 'This browser has no WebGPU adapter, so only the CPU is measured.';
  if (gpu?.software) progress.notice = 'This WebGPU adapter is emulated on the CPU. Its times say nothing about a GPU.';
  const threads = sharesMemory ? navigator.hardwareConcurrency : 1;
  const engines = await Promise.all(
    [...new Set([1, threads])].map(async (count) => (await browserEngines(count).choose('cpu')).training),
  );
  const fields: { device: string; onGpu: boolean; entrants: Entrant[] }[] = [
    ...(gpu ? [{ device: gpu.description, onGpu: true, entrants: await gpuEntrants(gpu) }] : []),
    {
      device: 'CPU',
      onGpu: false,
      entrants: [...engines.map((engine) => ours(`Our CPU engine: ${engine.detail}`, engine)), ...jaxJs('wasm')],
    },
  ];
  for (const workload of workloads) {
    for (const { device, onGpu, entrants } of fields) {
      const table: Table = { title: `${device}, ${workloadTitle(workload)}`, results: [] };
      progress.tables.push(table);
      for (const entrant of entrants) {
        postMessage({ ...progress, busy: entrant.name });
        table.results.push(await race(entrant, workload, SECONDS, onGpu));
      }
    }
  }
}

self.onmessage = async ({ data: sizes }: MessageEvent<string[]>) => {
  const progress: Progress = { tables: [], busy: null, notice: null };
  await measure(sizes, progress).catch((error: Error) => (progress.notice = error.message));
  postMessage(progress);
};
