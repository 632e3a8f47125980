/** The page's end of its workers. It holds no training code, so it can be part of the first paint. */
import { expose } from 'comlink';
import type { EngineName } from '../engine/contract';
import { connect, type Connection } from './connect';
import type { SessionListener, SessionPort } from './protocol';
import type { TrialWorkers } from './sweep/pool';

const spawn = (name: string): Worker => new Worker(new URL('./main.ts', import.meta.url), { type: 'module', name });

/** For a sweep: a worker for each core, or one for the GPU. */
export function trialWorkersOn(engine: EngineName): TrialWorkers {
  const cores = engine === 'cpu' ? navigator.hardwareConcurrency : 1;
  return { most: cores, start: (count) => connect(spawn(`trial ${engine} ${Math.floor(cores / count)}`)) };
}

export function startSession(listener: SessionListener): Connection<SessionPort> {
  const worker = spawn('session');
  // Frames share the worker's own port with the answers to calls, so the two keep their order.
  expose(listener, worker);
  return connect<SessionPort>(worker, ({ message }) => listener.failure(message));
}
