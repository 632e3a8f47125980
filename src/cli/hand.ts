/** The thread of one of a sweep's hands, on Node. */
import { parentPort, workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint, { type NodeEndpoint } from 'comlink/dist/umd/node-adapter.js';
import type { Engine } from '../engine/contract';
import { Hand } from '../worker/sweep/hand';
import { openEngine } from './engines';

let engine: Promise<Engine> | undefined;
expose(new Hand(() => (engine ??= openEngine('cpu', workerData as number))), nodeEndpoint(parentPort as NodeEndpoint));
