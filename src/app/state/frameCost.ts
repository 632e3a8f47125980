/** What showing a frame costs: the page draws on a core that training would otherwise be using. */

let latest = 0;

/** Runs `show`, and returns the milliseconds of training that the frame before displaced. */
export function withFrameCost(show: () => void): number {
  const start = performance.now();
  show();
  // React renders in a microtask that `show` has just queued; layout and paint follow the next animation frame.
  queueMicrotask(() => {
    const script = performance.now() - start;
    requestAnimationFrame(() => {
      const painting = performance.now();
      setTimeout(() => (latest = (script + performance.now() - painting) / navigator.hardwareConcurrency));
    });
  });
  return latest;
}
