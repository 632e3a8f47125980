import './transport.css';
import { type ReactNode, useEffect } from 'react';
import { useStore } from '../state/store';
import { Button } from '../ui/Button';
import { onKey, reset, step, togglePlay, toggleSlow } from './actions';

export function Transport(): ReactNode {
  const playing = useStore((state) => state.frame?.playing);
  const slow = useStore((state) => state.slow);
  const disabled = playing === undefined;
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  return (
    <div className="transport" role="group" aria-label="Transport">
      <Button
        icon="reset"
        label="Reset"
        help="Starts again from the initial weights (R)."
        aria-keyshortcuts="R"
        className="quiet"
        disabled={disabled}
        onClick={reset}
      />
      <Button
        icon={playing ? 'pause' : 'play'}
        label={playing ? 'Pause' : 'Play'}
        help="Trains or pauses; once the runs have used up their budget, it gives them as much again (Space)."
        aria-keyshortcuts="Space"
        className="primary"
        disabled={disabled}
        onClick={togglePlay}
      />
      <Button
        icon="step"
        label="Step"
        help="Runs one iteration, or one phase of a GA-PINN iteration (S)."
        aria-keyshortcuts="S"
        className="quiet"
        disabled={disabled}
        onClick={step}
      />
      <Button
        icon="slow"
        label="Slow motion"
        help="Plays one step at a time, slowly enough to follow (M)."
        aria-keyshortcuts="M"
        aria-pressed={slow}
        className="quiet"
        disabled={disabled}
        onClick={toggleSlow}
      />
    </div>
  );
}
