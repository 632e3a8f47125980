/** Where a long computation lets messages in, waits while it is held, and ends if it has been aborted. */
import type { YieldControl } from '../engine/contract';

/** Known by its name, since that is all that survives the way from another worker. */
export class Aborted extends Error {
  override name = 'Aborted';
}

export const isAborted = (error: unknown): boolean => error instanceof Error && error.name === 'Aborted';

/** A timer would be clamped to 4 ms, and throttled in a hidden tab; a message is neither. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** The longest that this thread computes before it looks at its messages, in milliseconds. */
const MAX_BUSY_MS = 8;
let listenedAt = 0;
let listening: Promise<void> | null = null;

/** Computations that run side by side share one wait, so that they do not each take a turn before a message gets one. */
function listen(): Promise<void> {
  listening ??= nextTask().then(() => {
    listening = null;
    listenedAt = performance.now();
  });
  return listening;
}

export type HoldReason = 'pause' | 'load' | 'draw';

export class PauseController {
  private readonly holds = new Set<HoldReason>();
  private readonly waiting: (() => void)[] = [];
  private aborted = false;
  private heldAt = 0;
  private heldFor = 0;

  /** Milliseconds on a clock that stands still while the controller is held. */
  readonly now = (): number => (this.holds.size > 0 ? this.heldAt : performance.now()) - this.heldFor;

  readonly yieldControl: YieldControl = () => (this.isClear() ? undefined : this.wait());

  isHeld(reason: HoldReason): boolean {
    return this.holds.has(reason);
  }

  hold(reason: HoldReason, held: boolean): void {
    const now = performance.now();
    if (this.holds.size > 0) this.heldFor += now - this.heldAt;
    this.heldAt = now;
    if (held) this.holds.add(reason);
    else this.holds.delete(reason);
    this.wake();
  }

  /** `yieldControl` throws from now on, until `reopen`. */
  abort(): void {
    this.aborted = true;
    this.wake();
  }

  reopen(): void {
    this.aborted = false;
    this.hold('pause', false);
  }

  private isClear(): boolean {
    return !this.aborted && this.holds.size === 0 && performance.now() - listenedAt < MAX_BUSY_MS;
  }

  private async wait(): Promise<void> {
    do {
      if (this.aborted) throw new Aborted();
      await (this.holds.size > 0 ? new Promise<void>((resolve) => this.waiting.push(resolve)) : listen());
    } while (this.aborted || this.holds.size > 0);
  }

  private wake(): void {
    for (const resolve of this.waiting.splice(0)) resolve();
  }
}
