/** Comlink's `wrap`, for a worker that may die: its calls then reject instead of waiting for ever. */
import { type Endpoint, wrap } from 'comlink';
import { InputError } from '../problem/problem';

type Methods = Record<string, (...parameters: unknown[]) => Promise<unknown>>;

export interface Connection<T> {
  remote: T;
  /** Ends the worker. Calls that are under way, and any later ones, reject with this error. */
  end(error: Error): void;
  ended: AbortSignal;
}

/** An error keeps its name on the way from a worker, but not its class. */
const revived = (error: unknown): unknown =>
  error instanceof Error && error.name === 'InputError' ? new InputError(error.message) : error;

/** Every member of `T` must be an asynchronous method. Once `ended`, calls reject with its reason. */
export function remoteOf<T extends object>(endpoint: Endpoint, ended: AbortSignal): T {
  const methods = wrap(endpoint) as unknown as Methods;
  const call = (name: string, parameters: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      ended.throwIfAborted();
      const onEnd = (): void => reject(ended.reason);
      ended.addEventListener('abort', onEnd);
      void methods[name](...parameters)
        .then(resolve, (error) => reject(revived(error)))
        .finally(() => ended.removeEventListener('abort', onEnd));
    });
  const get = (_: T, name: string): unknown =>
    name === 'then' ? undefined : (...parameters: unknown[]) => call(name, parameters);
  return new Proxy({} as T, { get });
}

export function connectTo<T extends object>(endpoint: Endpoint, terminate: () => void): Connection<T> {
  const life = new AbortController();
  const end = (error: Error): void => {
    life.abort(error);
    terminate();
  };
  return { remote: remoteOf(endpoint, life.signal), end, ended: life.signal };
}

export const crashOf = (cause: string | undefined): Error =>
  new Error(`A training worker ${cause ? `crashed: ${cause}` : 'could not start'}.`);

/** To a browser's worker. */
export function connect<T extends object>(worker: Worker, onCrash?: (error: Error) => void): Connection<T> {
  const connection = connectTo<T>(worker, () => worker.terminate());
  worker.addEventListener('error', (event) => {
    event.preventDefault(); // or a nested worker's error would count as its parent's
    const error = crashOf(event.message);
    connection.end(error);
    onCrash?.(error);
  });
  return connection;
}
