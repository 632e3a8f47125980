/** A run of a sweep that is under way: its run file, and the sums that its outcome is made from. */
import * as z from 'zod/mini';
import { readRunFile, writeRunFile } from '../formats/runFile';
import { count, type Format, numbers, readStored, writeStored } from '../formats/stored';
import { InputError } from '../problem/problem';
import type { SavedRun } from '../train/run';

/** Losses enter as their logarithms. */
const progressSchema = z.object({
  lowest: z.number(),
  /** The sum of each loss less the lowest until then. */
  excess: z.number(),
  count,
  /** The sum of the losses, and their number. */
  sinceMark: z.tuple([z.number(), count]),
  rho: z.nullable(z.number()),
  curves: z.object({ loss: numbers, nrmse: numbers }),
});

export type TrialProgress = z.infer<typeof progressSchema>;

interface TrialCheckpoint {
  run: SavedRun;
  progress: TrialProgress;
}

const FORMAT: Format<{ run: string; progress: TrialProgress }> = {
  noun: 'checkpoint',
  version: 1,
  schema: z.object({ run: z.string(), progress: progressSchema }),
};

export const writeTrialCheckpoint = ({ run, progress }: TrialCheckpoint): string =>
  writeStored(FORMAT, { run: writeRunFile(run), progress });

/** Null if it is damaged. */
export function readTrialCheckpoint(text: string): TrialCheckpoint | null {
  try {
    return readStored(FORMAT, text, ({ run, progress }) => ({ run: readRunFile(run), progress }));
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
