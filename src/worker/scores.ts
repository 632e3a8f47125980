/** Scores a run's moments: those on show, and enough others for the error curve, whether or not anything is drawn. */
import type { Moment } from '../pictures/moment';
import type { Score, Weights } from '../train/state';

/** The share of training time that the curve may cost. */
const SHARE = 0.015;
/** Early on, the error moves too fast for that, so it is also taken whenever the iterations have grown by this factor. */
const GROWTH = 2;

export class Scores {
  private latest: Moment | null = null;
  private costSeconds = 0;

  constructor(private readonly score: (weights: Weights) => Promise<Score | null>) {}

  /** With `mayLag`, the latest score will do. */
  async of(moment: Moment, mayLag: boolean): Promise<Score | null> {
    const known = moment.score ?? (mayLag ? this.latest?.score : undefined);
    return known ?? this.take(moment);
  }

  async keepUp(moment: Moment, isLast: boolean): Promise<void> {
    const { iteration = 0, seconds = 0 } = this.latest ?? {};
    const isDue = (moment.seconds - seconds) * SHARE >= this.costSeconds || moment.iteration >= GROWTH * iteration;
    if (isDue || isLast) await this.take(moment);
  }

  private async take(moment: Moment): Promise<Score | null> {
    const start = performance.now();
    moment.score = await this.score(moment.weights);
    // A measurement can only be too long, by whatever else ran meanwhile, so one alone does not set the pace.
    this.costSeconds = Math.min((performance.now() - start) / 1000, 2 * this.costSeconds || Infinity);
    if (moment.iteration >= (this.latest?.iteration ?? 0)) this.latest = moment;
    return moment.score;
  }
}
