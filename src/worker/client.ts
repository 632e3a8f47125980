/** The page's end of the training worker. It holds no training code, so it can be part of the first paint. */
import { expose } from 'comlink';
import type { EngineName } from '../engine/contract';
import { connect } from './connect';
import type { Frame, Session, SessionListener } from './protocol';
import type { Outlet } from './scheduler';
import type { Hands } from './sweep/pool';

const spawn = (name: string): Worker => new Worker(new URL('./main.ts', import.meta.url), { type: 'module', name });

/** A sweep's hands: a worker for each core, or one for the GPU. */
export function handsOn(engine: EngineName): Hands {
  const cores = engine === 'cpu' ? navigator.hardwareConcurrency : 1;
  const threads = (count: number): number => (crossOriginIsolated ? Math.floor(cores / count) : 1);
  return { most: cores, start: (count) => connect(spawn(`hand ${engine} ${threads(count)}`)) };
}

export function startSession(listener: SessionListener): Session & { close(): void } {
  const worker = spawn('scheduler');
  const { remote, end } = connect<Session>(worker, ({ message }) => listener.failure(message));
  let loads = 0;
  let isLoading = false;
  let closed = false;
  /** The newest frame of the runs that a load is replacing. It is shown only if that load fails. */
  let withheld: Frame | null = null;

  const outlet: Outlet = {
    async frame(frame, load) {
      withheld = isLoading && load !== loads ? frame : null;
      try {
        if (!withheld) return listener.frame(frame);
      } catch (error) {
        reportError(error); // the page's own fault, and no reason to stop training
      }
      return undefined;
    },
    failure: (message) => listener.failure(message),
  };
  // Frames share the worker's own port with the answers to calls, so the two keep their order.
  expose(outlet, worker);

  /** Once closed, there is nobody left to tell. */
  const quietly = (call: Promise<void>): Promise<void> =>
    call.catch((error) => {
      if (!closed) throw error;
    });

  return {
    async load(runs, engine, view) {
      const load = ++loads;
      isLoading = true;
      try {
        await quietly(remote.load(runs, engine, view));
      } finally {
        if (load === loads) isLoading = false;
        if (!isLoading && withheld && !closed) void outlet.frame(withheld, load);
      }
    },
    play: () => quietly(remote.play()),
    pause: () => quietly(remote.pause()),
    step: () => quietly(remote.step()),
    setSlowMotion: (slow) => quietly(remote.setSlowMotion(slow)),
    change: (run, settings) => quietly(remote.change(run, settings)),
    look: (view) => quietly(remote.look(view)),
    save: () => remote.save(),
    close() {
      closed = true;
      end(new Error('The session is closed.'));
    },
  };
}
