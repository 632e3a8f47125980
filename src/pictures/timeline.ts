/**
 * The moments that a run can be scrubbed back to: the newest, and the first in each stretch of iterations. Stretches
 * double in length whenever the moments outgrow their limits, so they cover the whole run evenly, and of two runs that
 * advance in step, the one with fewer moments has none that the other lacks.
 */
import { bytesOf, type Moment } from './moment';

export const TIMELINE_LIMITS = { count: 256, bytes: 40 * 2 ** 20 };

export class Timeline {
  private kept: Moment[];
  private stretch = 1;

  constructor(
    first: Moment,
    private readonly limits = TIMELINE_LIMITS,
  ) {
    this.kept = [first];
  }

  get newest(): Moment {
    return this.kept[this.kept.length - 1];
  }

  get moments(): readonly Moment[] {
    return this.kept;
  }

  /** The latest moment at or before this iteration, or else the first. */
  at(iteration: number): Moment {
    return this.kept.findLast((moment) => moment.iteration <= iteration) ?? this.kept[0];
  }

  /** A moment of the same iteration as the newest, such as a later phase of it, takes its place. */
  add(moment: Moment): void {
    const replaces = moment.iteration === this.newest.iteration || !this.opensStretch(this.kept.length - 1);
    if (replaces) this.kept.pop();
    this.kept.push(moment);
    while (this.kept.length > 2 && (this.kept.length > this.limits.count || bytesOf(this.kept) > this.limits.bytes)) {
      this.stretch *= 2;
      this.kept = this.kept.filter((kept, index) => kept === moment || this.opensStretch(index));
    }
  }

  private opensStretch(index: number): boolean {
    const stretchOf = ({ iteration }: Moment): number => Math.floor(iteration / this.stretch);
    return index === 0 || stretchOf(this.kept[index]) > stretchOf(this.kept[index - 1]);
  }
}
