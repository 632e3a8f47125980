/** The one way in which a command changes a file: whole or not at all, and only from the content that it expects. */
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { attempt } from './files';
import { warn } from './terminal';

export interface Replacement {
  path: string;
  /** Empty stands for no file, here and in `content`. */
  expected: Buffer;
  content: Buffer;
  /** Whether what is replaced stays beside the file, as NAME.~1~. */
  backUp: boolean;
}

/** A lock is held for one comparison and a rename, so one that lasts this long has lost its process. */
const ABANDONED_MILLISECONDS = 2000;

export const contentOf = (path: string): Buffer =>
  attempt(path, 'read', () => (fs.existsSync(path) ? fs.readFileSync(path) : Buffer.alloc(0)));

/** The first of the numbered names that no file has. */
export function freeName(nameOf: (number: number) => string): string {
  let number = 1;
  while (fs.existsSync(nameOf(number))) number++;
  return nameOf(number);
}

/** A link stays a link, and its target is replaced. */
const targetOf = (path: string): string => (fs.existsSync(path) ? fs.realpathSync(path) : path);

const beside = (path: string, suffix: string): string => join(dirname(path), `.${basename(path)}.${suffix}`);

/** Making a folder is atomic on network file systems too. A lock is timed here, since their machines' clocks differ. */
function locked<T>(path: string, action: () => T): T {
  const lock = beside(path, 'lock');
  const unlock = (): void => fs.rmSync(lock, { recursive: true, force: true });
  for (let seen, since = 0; ;) {
    try {
      fs.mkdirSync(lock);
      break;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
    const made = fs.statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
    if (made !== seen) [seen, since] = [made, performance.now()];
    else if (made !== undefined && performance.now() - since > ABANDONED_MILLISECONDS) unlock();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
  }
  try {
    return action();
  } finally {
    unlock();
  }
}

/** Writes `content` to the disk at `path`, with the permissions of `model` and, where that is allowed, its owner. */
function writeLike(model: string, path: string, content: Buffer): void {
  const old = fs.statSync(model, { throwIfNoEntry: false });
  fs.writeFileSync(path, content, { flag: 'wx', flush: true, mode: old?.mode });
  if (!old) return;
  try {
    fs.chmodSync(path, old.mode);
    fs.chownSync(path, process.getuid?.() === 0 ? old.uid : -1, old.gid);
  } catch {
    // Some file systems have neither, and the content matters more.
  }
}

/** False, with nothing changed, if a file is not as expected. All the bytes are on the disk before any file changes. */
export function replace(replacements: Replacement[]): boolean {
  const temporaries: string[] = [];
  const stage = (path: string, content: Buffer): string | null =>
    attempt(path, 'written', () => {
      if (content.length === 0) return null;
      const temporary = beside(targetOf(path), randomUUID().slice(0, 8));
      temporaries.push(temporary);
      writeLike(path, temporary, content);
      return temporary;
    });
  try {
    const staged = replacements.map(({ path, expected, content, backUp }) => ({
      path,
      next: stage(path, content),
      old: backUp && !expected.equals(content) ? stage(path, expected) : null,
    }));
    const commit = (): boolean => {
      if (replacements.some(({ path, expected }) => !contentOf(path).equals(expected))) return false;
      for (const { path, next, old } of staged) {
        if (old) {
          const backup = freeName((number) => `${targetOf(path)}.~${number}~`);
          fs.renameSync(old, backup);
          warn(`What ${path} held is kept as ${basename(backup)}.`);
        }
        if (next) fs.renameSync(next, targetOf(path));
        else fs.rmSync(path, { force: true });
      }
      return true;
    };
    const [{ path }] = replacements;
    return attempt(path, 'written', () => locked(targetOf(path), commit));
  } finally {
    for (const temporary of temporaries) fs.rmSync(temporary, { force: true });
  }
}
