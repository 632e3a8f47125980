/** The user's files. Whatever goes wrong with one becomes an InputError that names it. */
import { accessSync, constants, mkdirSync, mkdtempSync, readFileSync, rmdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { about, InputError } from '../problem/problem';

/** A system error in words, such as "no such file or directory". */
export function reasonOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

export function attempt<T>(path: string, verb: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${path} cannot be ${verb}: ${reasonOf(error)}.`);
  }
}

export function readFile<T>(path: string, parse: (text: string) => T): T {
  const text = attempt(path, 'read', () => readFileSync(path, 'utf8'));
  return about(path, () => parse(text));
}

/** In bigints, because NTFS numbers its files beyond 2⁵³. */
export function isSameFile(...paths: [string, string]): boolean {
  const [a, b] = paths.map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return a !== undefined && a.ino === b?.ino && a.dev === b.dev;
}

/** Refuses now what writing would refuse after the training, and a path that is one of `inputs`. */
export function checkWritable(path: string, inputs: string[]): void {
  attempt(path, 'written', () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing ? !existing.isFile() : /(^|[/\\])$/.test(path)) throw new Error('it does not name a plain file');
    if (inputs.some((input) => isSameFile(path, input))) throw new Error('it is an input of this run');
    if (existing) accessSync(path, constants.R_OK | constants.W_OK);
    rmdirSync(mkdtempSync(join(dirname(path), '.pinn-')));
  });
}

export const makeFolder = (path: string): void =>
  void attempt(path, 'made', () => mkdirSync(path, { recursive: true }));
