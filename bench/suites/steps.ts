/** One training step, beside the peers. */
import { availableParallelism } from 'node:os';
import { openDawn, openEngine } from '../../src/cli/engines';
import { peakGigaflops } from '../peak';
import { PYTHON_PEERS, type PythonPeer, timePython } from '../peers/python';
import { type Entrant, gpuEntrants, jaxJs, ours, race, tfjs } from '../race';
import { figure, type Result, tableText, workloadTitle } from '../tables';
import { operationsPerStep, setupOf, type Workload } from '../workload';

export interface Options {
  seconds: number;
  python: string;
}

function report(title: string, results: Result[]): void {
  const text = tableText({ title, results });
  console.log(`\n${text}`);
  if (text.includes('DISAGREES')) process.exitCode = 1;
}

function pythonResults(workload: Workload, { python, seconds }: Options): Result[] {
  const peers = Object.keys(PYTHON_PEERS) as PythonPeer[];
  try {
    const timings = timePython(python, 'burgers', setupOf(workload), peers, seconds);
    return peers.map((peer) => ({ name: PYTHON_PEERS[peer], ...timings[peer] }));
  } catch (error) {
    return [{ name: 'PyTorch and JAX', absent: (error as Error).message }];
  }
}

async function selectWasm(): Promise<void> {
  await import('@tensorflow/tfjs-backend-wasm');
  const tf = await import('@tensorflow/tfjs');
  tf.enableProdMode();
  await tf.setBackend('wasm');
}

export async function cpuSteps(workloads: Workload[], options: Options): Promise<void> {
  const threads = availableParallelism();
  const [one, all] = [await openEngine('cpu', 1), await openEngine('cpu', threads)];
  const entrants: Entrant[] = [
    ours('Our CPU engine', one),
    ours(`Our CPU engine, ${threads} threads`, all),
    ...jaxJs('wasm'),
    tfjs('wasm', selectWasm),
  ];
  for (const workload of workloads) {
    const results: Result[] = [];
    for (const entrant of entrants) results.push(await race(entrant, workload, options.seconds, false));
    report(`One core, ${workloadTitle(workload)}`, [...results, ...pythonResults(workload, options)]);
    if ('absent' in results[0]) continue;
    const [rate, peak] = [operationsPerStep(workload) / results[0].milliseconds / 1e6, await peakGigaflops()];
    console.log(
      `\nOurs: ${figure(rate)} GFLOP/s, ${Math.round((100 * rate) / peak)}% of a multiply-add peak of ${figure(peak)}.`,
    );
  }
  all.dispose();
}

export async function gpuSteps(workloads: Workload[], { seconds }: Options): Promise<void> {
  const gpu = await openDawn();
  if (!gpu) return console.log('\nWebGPU: not run, as there is no adapter.');
  const entrants = await gpuEntrants(gpu);
  for (const workload of workloads) {
    const results: Result[] = [];
    for (const entrant of entrants) results.push(await race(entrant, workload, seconds, true));
    report(`${gpu.description}, ${workloadTitle(workload)}`, results);
  }
  if (gpu.software) console.log('\nThis adapter is emulated on the CPU. Its times say nothing about a GPU.');
}
