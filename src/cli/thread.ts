/** One of the CPU engine's threads, on Node. */
import { parentPort } from 'node:worker_threads';
import { serveJobs } from '../engine/cpu/threads';

parentPort?.on('message', serveJobs());
