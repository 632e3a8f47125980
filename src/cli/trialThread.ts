/** The thread of one of a sweep's workers, on Node. */
import { parentPort, workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint, { type NodeEndpoint } from 'comlink/dist/umd/node-adapter.js';
import type { Engine } from '../engine/contract';
import { TrialWorker } from '../worker/sweep/trialWorker';
import { openEngine } from './engines';

let engine: Promise<Engine> | undefined;
expose(
  new TrialWorker(() => (engine ??= openEngine('cpu', workerData as number))),
  nodeEndpoint(parentPort as NodeEndpoint),
);
