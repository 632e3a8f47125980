/** Where a long computation lets messages in, waits while it is held, and ends if it has been abandoned. */
import type { YieldControl } from '../engine/contract';

/** Known by its name, since that is all that survives the way from another worker. */
export class Abandoned extends Error {
  override name = 'Abandoned';
}

export const isAbandoned = (error: unknown): boolean => error instanceof Error && error.name === 'Abandoned';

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
const DEAF_MS = 8;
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

export class Gate {
  private readonly holds = new Set<HoldReason>();
  private readonly waiting: (() => void)[] = [];
  private abandoned = false;
  private heldAt = 0;
  private heldFor = 0;

  /** Milliseconds on a clock that stands still while the gate is held. */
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
  abandon(): void {
    this.abandoned = true;
    this.wake();
  }

  reopen(): void {
    this.abandoned = false;
    this.hold('pause', false);
  }

  private isClear(): boolean {
    return !this.abandoned && this.holds.size === 0 && performance.now() - listenedAt < DEAF_MS;
  }

  private async wait(): Promise<void> {
    do {
      if (this.abandoned) throw new Abandoned();
      await (this.holds.size > 0 ? new Promise<void>((resolve) => this.waiting.push(resolve)) : listen());
    } while (this.abandoned || this.holds.size > 0);
  }

  private wake(): void {
    for (const resolve of this.waiting.splice(0)) resolve();
  }
}
