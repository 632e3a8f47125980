/** What commands write. Nothing that a command did not write, or take in, is lost by it. */
import { format, parse } from 'node:path';
import { readRunFile, writeRunFile } from '../formats/runFile';
import type { SavedRun } from '../train/run';
import { InputError } from '../problem/problem';
import { isSweepFile } from '../sweep/sweepFile';
import { checkWritable } from './files';
import { contentOf, freeName, replace } from './replace';

/** Writes all of the files or none, and backs up what they held. */
export function writeFiles(files: (readonly [path: string, content: string | Uint8Array])[]): void {
  const tryOnce = (): boolean =>
    replace(
      files.map(([path, bytes]) => ({ path, expected: contentOf(path), content: Buffer.from(bytes), backUp: true })),
    );
  while (!tryOnce());
}

/** A file that is saved again and again, while another command may be given the same one. */
export class OutputFile {
  private known: Buffer;
  private backUp: boolean;

  /**
   * `adopt` is shown what others have written. It answers true if that will be part of what is saved here, and may throw
   * to refuse the file. What is not adopted is backed up if it is there now, and left in place if it comes later.
   */
  constructor(
    public path: string,
    private readonly adopt: (text: string) => boolean,
  ) {
    this.known = contentOf(path);
    this.backUp = this.known.length > 0 && !adopt(String(this.known));
  }

  /** `compose` is called again after each adoption. An empty text removes the file. */
  save(compose: () => string): void {
    for (;;) {
      const content = Buffer.from(compose());
      const isSaved = replace([{ path: this.path, expected: this.known, content, backUp: this.backUp }]);
      this.known = isSaved ? content : contentOf(this.path);
      this.backUp = false;
      if (isSaved) return;
      if (this.known.length > 0 && !succeeds(() => this.adopt(String(this.known)))) this.moveAside();
    }
  }

  /** The command goes on, but fails, because the file that was asked for does not hold its result. */
  private moveAside(): void {
    const { dir, name, ext } = parse(this.path);
    const other = freeName((number) => format({ dir, name: `${name}.${number + 1}`, ext }));
    console.error(`error: Another command has written ${this.path}, so this one saves to ${other}.`);
    process.exitCode = 1;
    this.path = other;
    this.known = Buffer.alloc(0);
  }
}

function succeeds(test: () => boolean): boolean {
  try {
    return test();
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** The file of `run --out`, which may hold the run that is `continued`. */
export function runOutput(path: string, inputs: string[], continued?: SavedRun): OutputFile {
  checkWritable(path, inputs);
  const start = continued && writeRunFile(continued);
  return new OutputFile(path, (text) => {
    if (isSweepFile(text)) throw new InputError(`${path} holds a sweep. Choose another --out.`);
    return start !== undefined && succeeds(() => writeRunFile(readRunFile(text)) === start);
  });
}
