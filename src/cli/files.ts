/** The user's files. Whatever goes wrong with one becomes an InputError that names it. */
import {
  accessSync,
  constants,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmdirSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { about, InputError } from '../problem/problem';

/** A system error in words, such as "no such file or directory". */
export function reasonOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

function attempt<T>(path: string, verb: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new InputError(`${path} cannot be ${verb}: ${reasonOf(error)}.`);
  }
}

export function readFile<T>(path: string, parse: (text: string) => T): T {
  const text = attempt(path, 'read', () => readFileSync(path, 'utf8'));
  return about(path, () => parse(text));
}

/** Refuses now what `writeFile` would refuse after the training, and a path that is one of `inputs`. */
export function checkWritable(path: string, inputs: string[]): void {
  attempt(path, 'written', () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing ? !existing.isFile() : /(^|[/\\])$/.test(path)) throw new Error('it does not name a plain file');
    if (existing) {
      const isSame = (input: string): boolean =>
        statSync(input).ino === existing.ino && statSync(input).dev === existing.dev;
      if (inputs.some(isSame)) throw new Error('it is an input of this run');
      accessSync(path, constants.W_OK);
    }
    rmdirSync(mkdtempSync(join(dirname(path), '.pinn-')));
  });
}

/** The file is replaced whole or not at all. */
export const writeFile = (path: string, content: string | Buffer): void =>
  attempt(path, 'written', () => writeFileAtomic.sync(path, content));

export const makeFolder = (path: string): void =>
  void attempt(path, 'made', () => mkdirSync(path, { recursive: true }));

/** False if the file exists. Of two processes that race for it, one succeeds. */
export const createFile = (path: string, text: string): boolean =>
  attempt(path, 'written', () => {
    try {
      writeFileSync(path, text, { flag: 'wx' });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
      throw error;
    }
  });
