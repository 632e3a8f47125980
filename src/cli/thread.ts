/** One of the CPU engine's threads, on Node. */
import { parentPort } from 'node:worker_threads';
import { follow } from '../engine/cpu/team';

parentPort?.on('message', follow());
