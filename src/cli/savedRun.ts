/** Saved runs on the command line, where any refusal names the file. */
import type { Engine } from '../engine/contract';
import { named } from '../problem/problem';
import { Evaluator } from '../train/evaluator';
import { Run, type SavedRun } from '../train/run';

/** Only an engine can tell whether the saved buffers fit the settings. */
export const openSaved = (path: string, engine: Engine, saved: SavedRun): Promise<Run> =>
  Run.open(engine, new Evaluator(engine), saved).catch((error: unknown) => {
    throw named(path, error);
  });
