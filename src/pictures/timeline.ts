/**
 * The snapshots that a run can be scrubbed back to: the newest, and the first in each stretch of iterations. Stretches
 * double in length whenever the snapshots outgrow their limits, so they cover the whole run evenly, and of two runs that
 * advance in step, the one with fewer snapshots has none that the other lacks.
 */
import { bytesOf, type KeptSnapshot } from './snapshot';

export const TIMELINE_LIMITS = { count: 256, bytes: 40 * 2 ** 20 };

export class Timeline {
  private kept: KeptSnapshot[];
  private stretch = 1;

  constructor(
    first: KeptSnapshot,
    private readonly limits = TIMELINE_LIMITS,
  ) {
    this.kept = [first];
  }

  get newest(): KeptSnapshot {
    return this.kept[this.kept.length - 1];
  }

  get snapshots(): readonly KeptSnapshot[] {
    return this.kept;
  }

  /** The latest snapshot at or before this iteration, or else the first. */
  at(iteration: number): KeptSnapshot {
    return this.kept.findLast((snapshot) => snapshot.iteration <= iteration) ?? this.kept[0];
  }

  /** A snapshot of the same iteration as the newest, such as a later phase of it, takes its place. */
  add(snapshot: KeptSnapshot): void {
    const replaces = snapshot.iteration === this.newest.iteration || !this.opensStretch(this.kept.length - 1);
    if (replaces) this.kept.pop();
    this.kept.push(snapshot);
    while (this.kept.length > 2 && (this.kept.length > this.limits.count || bytesOf(this.kept) > this.limits.bytes)) {
      this.stretch *= 2;
      this.kept = this.kept.filter((kept, index) => kept === snapshot || this.opensStretch(index));
    }
  }

  private opensStretch(index: number): boolean {
    const stretchOf = ({ iteration }: KeptSnapshot): number => Math.floor(iteration / this.stretch);
    return index === 0 || stretchOf(this.kept[index]) > stretchOf(this.kept[index - 1]);
  }
}
