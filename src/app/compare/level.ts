/** How long each run took to bring its loss down to a level. */
import { max, min } from 'd3-array';
import type { RunFrame } from '../../worker/protocol';

export interface Reading {
  iteration: number;
  seconds: number;
  loss: number;
}

/** The kept losses up to the iteration on show, and then the one on the run's card. */
function lossesShown({ curves, picture }: RunFrame): Reading[] {
  const kept = Array.from(curves.loss?.values ?? [], (loss, index) => {
    const iteration = curves.loss.iteration[index];
    return { iteration, seconds: iteration === picture.iteration ? picture.seconds : curves.loss.seconds[index], loss };
  });
  return [...kept.filter(({ iteration }) => iteration <= picture.iteration), picture];
}

/** The lowest loss that every run has reached. A run with no finite loss has no say. */
export const commonLevel = (runs: RunFrame[]): number | undefined =>
  max(runs, (run) => min(lossesShown(run), ({ loss }) => (Number.isFinite(loss) ? loss : undefined)));

/** Exact where the level stopped the run; else read off the thinned curve, which keeps the lowest value of each stretch. */
export const effortTo = (run: RunFrame, level: number): Reading | undefined =>
  lossesShown(run).find(({ loss }) => loss <= level);
