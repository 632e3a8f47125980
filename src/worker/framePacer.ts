/**
 * Decides when to draw. There is one frame at a time, from the start of its drawing until the page has taken it, so a
 * busy page gets no backlog, and training never waits for the page.
 */
import type { Quality } from '../pictures/painter';

/** The share of the time that routine frames may take, here and on the page. Scores for the curves take another 1.5%. */
const SHARE = 0.06;
const MIN_PERIOD_MS = 66;
/** While training goes on, a view that is being dragged rests this many times as long as it draws. */
const DRAG_REST = 2;
/** A coarse frame that has stood for this long is followed by a fine one. */
const REFINE_MS = 200;

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

export interface Display<Drawn> {
  /** Whether training is at full speed. */
  isFullSpeed(): boolean;
  draw(quality: Quality): Promise<Drawn>;
  /** Resolves when the page has taken the frame, with what showing a frame costs training, if it knows. */
  show(drawn: Drawn): Promise<number | void>;
  fail(error: unknown): void;
}

export class FramePacer<Drawn> {
  private busy = false;
  private closed = false;
  private wanted: Quality | null = null;
  private refining?: ReturnType<typeof setTimeout>;
  /** Of the last three frames, in milliseconds. Their median ignores a one-off cost, and lets the first ones through. */
  private costs = [0, 0, 0];
  private pageCost = 0;
  private dueAt = 0;

  constructor(private readonly display: Display<Drawn>) {}

  /** Between two batches: draws a frame if the budget allows. It does not wait for the page. */
  async offer(): Promise<void> {
    if (!this.busy && performance.now() >= this.dueAt) await this.draw('coarse', 0);
  }

  /** Something has changed that must be shown. Requests that pile up behind a frame become one. */
  request(quality: Quality = 'fine'): void {
    if (this.busy) this.wanted = quality;
    else void this.draw(quality, DRAG_REST);
  }

  /** After a coarse frame, draws a fine one unless training gets there first. */
  refineSoon(): void {
    this.refining = setTimeout(() => this.display.isFullSpeed() || this.request(), REFINE_MS);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.refining);
  }

  private async draw(asked: Quality, rest: number): Promise<void> {
    if (this.closed) return;
    const { display } = this;
    const fullSpeed = display.isFullSpeed();
    const quality = fullSpeed ? 'coarse' : asked;
    clearTimeout(this.refining);
    this.busy = true;
    try {
      const start = performance.now();
      const drawn = await display.draw(quality);
      const cost = performance.now() - start;
      if (fullSpeed) this.budget(start, cost);
      this.present(drawn, quality, fullSpeed ? rest * cost : 0).catch((error) => display.fail(error));
    } catch (error) {
      display.fail(error);
    }
  }

  private budget(start: number, cost: number): void {
    this.costs = [...this.costs.slice(1), cost + this.pageCost];
    const typical = this.costs.toSorted((a, b) => a - b)[1];
    // A frame waits for the end of a batch. The next one is not put off by that wait as well.
    const slot = Math.min(Math.max(this.dueAt, start - MIN_PERIOD_MS), start);
    this.dueAt = slot + Math.max(MIN_PERIOD_MS, typical / SHARE);
  }

  private async present(drawn: Drawn, quality: Quality, restMs: number): Promise<void> {
    if (this.closed) return;
    const [pageCost] = await Promise.all([this.display.show(drawn), restMs > 0 && sleep(restMs)]);
    this.pageCost = pageCost ?? 0;
    const { wanted } = this;
    [this.busy, this.wanted] = [false, null];
    if (wanted) this.request(wanted);
    else if (quality !== 'fine' && !this.closed && !this.display.isFullSpeed()) this.refineSoon();
  }
}
