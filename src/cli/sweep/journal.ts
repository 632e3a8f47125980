/** Keeps a sweep's finished runs on disk, so that the same command goes on after the process is killed. */
import { createHash } from 'node:crypto';
import { mkdirSync, rmSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { version } from '../../../package.json';
import { InputError } from '../../problem/problem';
import { identityOf, mergeSweeps, readSweepFile, type SavedSweep, writeSweepFile } from '../../sweep/sweepFile';
import type { Finished } from '../../sweep/sweep';
import { checkWritable, createFile, readFile, reasonOf, writeFile } from '../files';
import { warn } from '../terminal';

/** Writing takes at most this share of the time, however large the file grows. */
const WRITING_SHARE = 0.05;

function cachePath({ sweep, shard }: SavedSweep, engine: string): string {
  const hash = createHash('sha256').update(JSON.stringify([version, engine, shard, identityOf(sweep)]));
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  return join(cache, 'pinn-playground', `sweep-${hash.digest('hex').slice(0, 16)}.json`);
}

/** Adds the runs that are at `path`, or else takes the path, which two shards that start together cannot both do. */
function joinedWith(path: string, wanted: SavedSweep): SavedSweep {
  if (createFile(path, writeSweepFile(wanted)) || statSync(path).size === 0) return wanted;
  const saved = readFile(path, readSweepFile);
  if (identityOf(saved.sweep) !== identityOf(wanted.sweep))
    throw new InputError(`${path} holds another sweep. Choose another --out, or delete it.`);
  const [theirs, ours] = [saved, wanted].map(({ shard }) => shard && `${shard.index}/${shard.count}`);
  if (ours && theirs !== ours)
    throw new InputError(
      `${path} belongs to ${theirs ? `shard ${theirs}` : 'the whole sweep'}. Give each shard an --out of its own.`,
    );
  return { ...mergeSweeps([wanted, saved].map((each) => ({ name: path, saved: each }))), shard: wanted.shard };
}

export class Journal {
  private timer?: NodeJS.Timeout;
  private dueAt = 0;

  private constructor(
    private readonly path: string | null,
    private readonly isTemporary: boolean,
    private readonly saved: SavedSweep,
  ) {}

  static inFile(path: string, wanted: SavedSweep, inputs: string[]): Journal {
    checkWritable(path, inputs);
    return new Journal(path, false, joinedWith(path, wanted));
  }

  /** For a sweep without `--out`. It is removed once the sweep is whole. */
  static inCache(wanted: SavedSweep, engine: string): Journal {
    const path = cachePath(wanted, engine);
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      return new Journal(path, true, joinedWith(path, wanted));
    } catch (error) {
      warn(`Without --out, this sweep will not survive being stopped: ${reasonOf(error)}`);
      return new Journal(null, true, wanted);
    }
  }

  get finished(): Finished[] {
    return this.saved.finished;
  }

  add(runs: Finished[]): void {
    this.finished.push(...runs);
    const wait = this.dueAt - performance.now();
    if (wait <= 0) this.tryToWrite();
    else this.timer ??= setTimeout(() => this.tryToWrite(), wait);
  }

  close(isWhole: boolean): void {
    clearTimeout(this.timer);
    if (this.path && this.isTemporary && isWhole) rmSync(this.path, { force: true });
    else this.write();
  }

  /** A full disk may have room again by the next run, and until then the runs are safe in memory. */
  private tryToWrite(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const start = performance.now();
    try {
      this.write();
    } catch (error) {
      warn(reasonOf(error));
    }
    this.dueAt = start + (performance.now() - start) / WRITING_SHARE;
  }

  private write(): void {
    if (this.path) writeFile(this.path, writeSweepFile(this.saved));
  }
}
