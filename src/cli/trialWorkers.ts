/** A sweep's workers on Node: a thread for each core, or this thread alone for the GPU. */
import { MessageChannel, Worker } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint, { type NodeEndpoint } from 'comlink/dist/umd/node-adapter.js';
import type { Engine, EngineName } from '../engine/contract';
import { type Connection, crashOf, connectTo } from '../worker/connect';
import { TrialWorker, type TrialPort } from '../worker/sweep/trialWorker';
import type { TrialWorkers } from '../worker/sweep/pool';
import { openEngine } from './engines';

function onThread(threads: number): Connection<TrialPort> {
  const worker = new Worker(new URL(/* @vite-ignore */ './trialThread.js', import.meta.url), { workerData: threads });
  const connection = connectTo<TrialPort>(nodeEndpoint(worker as NodeEndpoint), () => void worker.terminate());
  worker.on('error', ({ message }) => connection.end(crashOf(message)));
  return connection;
}

function onGpu(name: EngineName): Connection<TrialPort> {
  let engine: Engine | undefined;
  const worker = new TrialWorker(async () => (engine ??= await openEngine(name, 1)));
  const { port1, port2 } = new MessageChannel();
  expose(worker, nodeEndpoint(port1 as NodeEndpoint));
  return connectTo(nodeEndpoint(port2 as NodeEndpoint), () => {
    void worker.pause(true);
    port1.close();
    engine?.dispose();
  });
}

export const trialWorkersOn = (name: EngineName, threads: number): TrialWorkers =>
  name === 'cpu'
    ? { most: threads, start: (count) => onThread(Math.floor(threads / count)) }
    : { most: 1, start: () => onGpu(name) };
