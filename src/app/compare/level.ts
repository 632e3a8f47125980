/** How long each run took to bring its loss down to a level. */
import type { RunFrame } from '../../worker/protocol';

/** The kept losses up to the moment on show. */
function lossesShown({ curves: { loss }, picture }: RunFrame): Float32Array {
  return loss?.values.filter((_, index) => loss.iteration[index] <= picture.iteration) ?? new Float32Array();
}

/** The lowest loss that every run has reached: the level to compare at when no stop level is set. */
export function commonLevel(runs: RunFrame[]): number {
  return Math.max(...runs.map((run) => Math.min(...lossesShown(run))));
}

/** Exact where the level stopped the run; else read off the thinned curve, which keeps the lowest value of each stretch. */
export function effortTo(run: RunFrame, level: number): { iteration: number; seconds: number } | undefined {
  const losses = lossesShown(run);
  const first = losses.findIndex((loss) => loss <= level);
  if (first < 0) return undefined;
  if (first === losses.length - 1 && run.stop?.reason === 'loss') return run.picture;
  return { iteration: run.curves.loss.iteration[first], seconds: run.curves.loss.seconds[first] };
}
