/** The folder in which sweeps keep what the same command needs to go on. */
import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { version } from '../../../package.json';
import type { Sweep } from '../../sweep/sweep';
import { identityOf } from '../../sweep/sweepFile';
import type { Checkpoints } from '../../worker/sweep/pool';
import { reasonOf } from '../files';
import { contentOf, replace } from '../replace';
import { warn } from '../terminal';

const hashOf = (identity: unknown[]): string =>
  createHash('sha256')
    .update(JSON.stringify([version, ...identity]))
    .digest('hex')
    .slice(0, 16);

export const cachePath = (kind: string, identity: unknown[]): string =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'pinn-playground', `${kind}-${hashOf(identity)}.json`);

export const makeCacheFor = (path: string): void => void mkdirSync(dirname(path), { recursive: true, mode: 0o700 });

export function cachedCheckpoints(sweep: Sweep, engine: string): Checkpoints {
  const id = hashOf([engine, identityOf(sweep)]);
  const pathOf = (key: string): string => cachePath('checkpoint', [id, key]);
  return {
    read: (key) => readFile(pathOf(key), 'utf8').catch(() => undefined),
    write(key, text) {
      const path = pathOf(key);
      try {
        makeCacheFor(path);
        replace([{ path, expected: contentOf(path), content: Buffer.from(text), backUp: false }]);
      } catch (error) {
        warn(`A run in progress would not survive being stopped: ${reasonOf(error)}`);
      }
    },
  };
}
