import type { ReactNode } from 'react';
import { look } from '../state/look';
import { useStore } from '../state/store';
import { Button } from '../ui/Button';
import { count } from '../ui/format';
import { Slider } from '../ui/Slider';

/** A key moves to the next kept snapshot, a drag to the nearest. */
function snapshotFor(wanted: number, shown: number, snapshots: number[]): number {
  if (wanted === shown + 1) return snapshots.find((snapshot) => snapshot > shown) ?? Infinity;
  if (wanted === shown - 1) return snapshots.findLast((snapshot) => snapshot < shown) ?? shown;
  return snapshots.reduce(
    (best, snapshot) => (Math.abs(snapshot - wanted) < Math.abs(best - wanted) ? snapshot : best),
    Infinity,
  );
}

export function Timeline(): ReactNode {
  const frame = useStore((state) => state.frame);
  const settings = useStore((state) => state.settings);
  const past = useStore((state) => state.view.iteration);
  const now = Math.max(0, ...(frame?.runs.map(({ iteration }) => iteration) ?? []));
  const budgets = settings.map(({ steps, stopLoss, seconds }) => (stopLoss === null && seconds === null ? steps : 0));
  const shown = past ?? now;
  const scrub = (wanted: number): void => {
    const snapshot = wanted >= now ? now : snapshotFor(wanted, shown, frame?.snapshots ?? []);
    look({ iteration: snapshot >= now ? null : snapshot });
  };
  return (
    <div className="timeline">
      <p className="counter">
        <span className="caption">{past === null ? 'Iteration' : 'Looking back'}</span>
        <b data-testid="iteration">{count(shown)}</b>
      </p>
      <Slider
        aria-label="Timeline"
        aria-valuetext={`Iteration ${count(shown)}`}
        aria-description="Takes every view back to an earlier iteration."
        min={0}
        max={Math.max(now, ...budgets)}
        value={shown}
        onMove={scrub}
      />
      <Button
        style={{ visibility: past === null ? 'hidden' : undefined }}
        help={`Returns to where training is, at iteration ${count(now)}.`}
        onClick={() => look({ iteration: null })}
      >
        Now
      </Button>
    </div>
  );
}
