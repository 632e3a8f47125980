/** Comlink's `wrap`, for a worker that may die: its calls then reject instead of waiting for ever. */
import { type Endpoint, wrap } from 'comlink';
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
export function tether<T extends object>(endpoint: Endpoint, terminate: () => void): Connection<T> {
  const methods = wrap(endpoint) as unknown as Methods;
  const waiting = new Set<(error: Error) => void>();
  let ended: Error | null = null;

  const end = (error: Error): void => {
    ended ??= error;
    terminate();
    for (const reject of waiting) reject(error);
  };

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

export const crashOf = (cause: string | undefined): Error =>
  new Error(`A training worker ${cause ? `crashed: ${cause}` : 'could not start'}.`);

/** To a browser's worker. */
export function connect<T extends object>(worker: Worker, onCrash?: (error: Error) => void): Connection<T> {
  const connection = tether<T>(worker, () => worker.terminate());
  worker.addEventListener('error', (event) => {
    event.preventDefault(); // or a nested worker's error would count as its parent's
    const error = crashOf(event.message);
    connection.end(error);
    onCrash?.(error);
  });
  return connection;
}
