import type { ReactNode } from 'react';
import { useStore } from '../state/store';
import { runLetter } from './format';

export const runColour = (run: number): string => `var(--run-${run})`;

export const RunBadge = ({ run }: { run: number }): ReactNode => (
  <span className="badge" style={{ background: runColour(run) }}>
    {runLetter(run)}
  </span>
);

/** A run's letter, in its colour, and what sets it apart. */
export function RunName({ run }: { run: number }): ReactNode {
  const label = useStore((state) => state.labels[run]);
  return (
    <span className="run-name">
      <RunBadge run={run} /> <span>{label}</span>
    </span>
  );
}
