import { create } from 'zustand';
import { complain } from '../state/store';

/** What is known of the browser's storage. `failure` is that of the latest save. */
export const useStorage = create<{ persistent: boolean; failure: string | null }>(() => ({
  persistent: false,
  failure: null,
}));

/** IndexedDB's errors may have no message, or be null, so they are told apart by name. */
const reasonOf = (error: unknown): string =>
  error instanceof DOMException && error.name === 'QuotaExceededError'
    ? 'storage is full'
    : 'storage is blocked or failing';

/** Returns a function that saves in the background. Work goes on if it fails, and the user is told once what to do. */
export function saver(what: string, wayOut: string): (save: () => Promise<unknown>) => void {
  let warned = false;
  return (save) =>
    void (async () => save())().then(
      () => useStorage.setState({ failure: null }),
      (error) => {
        useStorage.setState({ failure: reasonOf(error) });
        if (!warned) complain(`${what} cannot be saved in this browser, whose ${reasonOf(error)}. ${wayOut}`);
        warned = true;
      },
    );
}

/** For reading what may have been saved. Opening blocked storage throws at once, and does not reject. */
export const orNone = <T>(read: () => Promise<T[]>): Promise<T[]> => (async () => read())().catch(() => []);

/** Resolves to whether the browser has promised not to clear its storage unasked. That exists only on a secure host. */
export const isPersistent = async (): Promise<boolean> => (await navigator.storage?.persisted?.()) ?? false;

export async function askToPersist(): Promise<void> {
  await navigator.storage?.persist?.().catch(() => false);
  useStorage.setState({ persistent: await isPersistent() });
}
