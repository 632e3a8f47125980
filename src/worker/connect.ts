/** Comlink's `wrap`, for a worker that may die: its calls then reject instead of waiting for ever. */
import { wrap } from 'comlink';
import { InputError } from '../problem/problem';

type Methods = Record<string, (...parameters: unknown[]) => Promise<unknown>>;

export interface Connection<T> {
  remote: T;
  /** Ends the worker. Calls that are under way, and any later ones, reject with this error. */
  end(error: Error): void;
}

/** An error keeps its name on the way from a worker, but not its class. */
const revived = (error: unknown): unknown =>
  error instanceof Error && error.name === 'InputError' ? new InputError(error.message) : error;

/** Every member of `T` must be an asynchronous method. */
export function connect<T extends object>(worker: Worker, onCrash: (error: Error) => void): Connection<T> {
  const methods = wrap(worker) as unknown as Methods;
  const waiting = new Set<(error: Error) => void>();
  let ended: Error | null = null;

  const end = (error: Error): void => {
    ended ??= error;
    worker.terminate();
    for (const reject of waiting) reject(error);
  };

  worker.addEventListener('error', (event) => {
    event.preventDefault(); // or a nested worker's error would count as its parent's
    const error = new Error(`A training worker ${event.message ? `crashed: ${event.message}` : 'could not start'}.`);
    end(error);
    onCrash(error);
  });

  const call = (name: string, parameters: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      if (ended) return reject(ended);
      waiting.add(reject);
      void methods[name](...parameters)
        .then(resolve, (error) => reject(revived(error)))
        .finally(() => waiting.delete(reject));
    });

  const get = (_: T, name: string): unknown =>
    name === 'then' ? undefined : (...parameters: unknown[]) => call(name, parameters);
  return { remote: new Proxy({} as T, { get }), end };
}
