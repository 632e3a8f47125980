/** Keeps a sweep's finished runs on disk, so that the same command goes on after the process is killed. */
import { about, InputError } from '../../problem/problem';
import { identityOf, mergeSweeps, readSweepFile, type SavedSweep, writeSweepFile } from '../../sweep/sweepFile';
import { type Finished, joinRuns, trialKey, trialsOf } from '../../sweep/sweep';
import { checkWritable, reasonOf } from '../files';
import { OutputFile } from '../output';
import { warn } from '../terminal';
import { cachePath, makeCacheFor } from './cache';

/** Writing takes at most this share of the time, however large the file grows. */
const WRITING_SHARE = 0.05;

/** With the runs that the file at `path` holds. */
function joinedWith(path: string, text: string, wanted: SavedSweep): SavedSweep {
  const saved = about(path, () => readSweepFile(text));
  if (identityOf(saved.sweep) !== identityOf(wanted.sweep))
    throw new InputError(`${path} holds another sweep. Choose another --out, or delete it.`);
  const [theirs, ours] = [saved, wanted].map(({ shard }) => shard && `${shard.index}/${shard.count}`);
  if (ours && theirs !== ours)
    throw new InputError(
      `${path} belongs to ${theirs ? `shard ${theirs}` : 'the whole sweep'}. Give each shard an --out of its own.`,
    );
  return { ...mergeSweeps([wanted, saved].map((each) => ({ name: path, saved: each }))), shard: wanted.shard };
}

function isWhole({ sweep, shard, finished }: SavedSweep): boolean {
  const done = new Set(finished.map(trialKey));
  return trialsOf(sweep, shard ?? undefined).every((trial) => done.has(trialKey(trial)));
}

/** Commands that share a file take in each other's runs whenever they write. */
export class Journal {
  private readonly file?: OutputFile;
  private timer?: NodeJS.Timeout;
  private dueAt = 0;

  private constructor(
    path: string | null,
    private readonly isTemporary: boolean,
    private saved: SavedSweep,
  ) {
    if (path === null) return;
    this.file = new OutputFile(path, (text) => {
      this.saved = joinedWith(path, text, this.saved);
      return true;
    });
    this.write();
  }

  static inFile(path: string, wanted: SavedSweep, inputs: string[]): Journal {
    checkWritable(path, inputs);
    return new Journal(path, false, wanted);
  }

  /** For a sweep without `--out`. It is removed once it has every seed that any command has asked for. */
  static inCache(wanted: SavedSweep, engine: string): Journal {
    const path = cachePath('sweep', [engine, wanted.shard, identityOf(wanted.sweep)]);
    try {
      makeCacheFor(path);
      return new Journal(path, true, wanted);
    } catch (error) {
      warn(`Without --out, this sweep will not survive being stopped: ${reasonOf(error)}`);
      return new Journal(null, true, wanted);
    }
  }

  get finished(): Finished[] {
    return this.saved.finished;
  }

  add(runs: Finished[]): void {
    this.saved = { ...this.saved, finished: joinRuns(this.finished, runs) };
    const wait = this.dueAt - performance.now();
    if (wait <= 0) this.tryToWrite();
    else this.timer ??= setTimeout(() => this.tryToWrite(), wait);
  }

  close(): void {
    clearTimeout(this.timer);
    this.file?.save(() => (this.isTemporary && isWhole(this.saved) ? '' : writeSweepFile(this.saved)));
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
    this.file?.save(() => writeSweepFile(this.saved));
  }
}
