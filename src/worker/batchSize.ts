/** How many iterations go into a batch. */

/** What a batch cost one group of runs, in milliseconds. */
export interface BatchCost {
  training: number;
  /** Reading the state back afterwards, which costs the same for a batch of any length. */
  reading: number;
  /** How many runs took a turn. */
  turns: number;
}

/** Short enough for fifteen frames a second. */
const BATCH_MS = 60;
/** Each run's turn has a fixed cost, so many runs in one group get longer batches. */
const TURN_MS = 20;
const MAX_BATCH_MS = 1500;
const TRAINING_PER_READING = 16;
const MAX_GROWTH = 4;

/**
 * A GPU that signals completion late makes every batch look slow, whatever its length. But it makes the read-backs
 * just as slow, so a batch that aims at a multiple of those grows instead of shrinking.
 */
export function batchAfter(iterations: number, costs: BatchCost[]): number {
  const factors = costs.map(({ training, reading, turns }) => {
    const wish = Math.max(BATCH_MS, TURN_MS * turns, TRAINING_PER_READING * reading);
    const aim = Math.min(wish, Math.max(MAX_BATCH_MS, 2 * reading));
    return aim / Math.max(training, 0.1);
  });
  return Math.max(1, Math.round(iterations * Math.min(MAX_GROWTH, Math.max(0.5, Math.min(...factors)))));
}
