import { complain } from '../state/store';

/** IndexedDB's errors may have no message, or be null, so they are told apart by name. */
const reasonOf = (error: unknown): string =>
  error instanceof DOMException && error.name === 'QuotaExceededError'
    ? 'storage is full'
    : 'storage is blocked or failing';

/** Returns a function that saves in the background. Work goes on if it fails, and the user is told once what to do. */
export function saver(what: string, wayOut: string): (save: () => Promise<unknown>) => void {
  let warned = false;
  return (save) =>
    void (async () => save())().catch((error) => {
      if (!warned) complain(`${what} cannot be saved in this browser, whose ${reasonOf(error)}. ${wayOut}`);
      warned = true;
    });
}

/** For reading what may have been saved. Opening blocked storage throws at once, and does not reject. */
export const orNone = <T>(read: () => Promise<T[]>): Promise<T[]> => (async () => read())().catch(() => []);

/** Without this, a browser that is short of space may evict everything unasked. It exists only on a secure host. */
export const askToPersist = (): void => void navigator.storage?.persist().catch(() => false);
