/** A sweep's hands on Node: a thread for each core, or this thread alone for the GPU. */
import { MessageChannel, Worker } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint, { type NodeEndpoint } from 'comlink/dist/umd/node-adapter.js';
import type { Engine, EngineName } from '../engine/contract';
import { type Connection, crashOf, tether } from '../worker/connect';
import { Hand, type HandPort } from '../worker/sweep/hand';
import type { Hands } from '../worker/sweep/pool';
import { openEngine } from './engines';

function onThread(threads: number): Connection<HandPort> {
  const worker = new Worker(new URL(/* @vite-ignore */ './hand.js', import.meta.url), { workerData: threads });
  const connection = tether<HandPort>(nodeEndpoint(worker as NodeEndpoint), () => void worker.terminate());
  worker.on('error', ({ message }) => connection.end(crashOf(message)));
  return connection;
}

function onGpu(name: EngineName): Connection<HandPort> {
  let engine: Engine | undefined;
  const hand = new Hand(async () => (engine ??= await openEngine(name, 1)));
  const { port1, port2 } = new MessageChannel();
  expose(hand, nodeEndpoint(port1 as NodeEndpoint));
  return tether(nodeEndpoint(port2 as NodeEndpoint), () => {
    void hand.hold(true);
    port1.close();
    engine?.dispose();
  });
}

export const handsOn = (name: EngineName, threads: number): Hands =>
  name === 'cpu'
    ? { most: threads, start: (count) => onThread(Math.floor(threads / count)) }
    : { most: 1, start: () => onGpu(name) };
