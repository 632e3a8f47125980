import type { ReactNode } from 'react';
import type { Method } from '../../train/methods';
import { useHidden } from '../shell/Part';
import { removeRun } from '../state/edit';
import { setState, useStore } from '../state/store';
import { DeleteButton } from '../ui/DeleteButton';
import { runLetter, scientific, short } from '../ui/format';
import { RunName } from '../ui/RunName';
import { stopShown } from './shown';

const SUMMARIES: Record<Method, string> = {
  pinn: 'Every point counts the same.',
  'pinn+data': 'Also fits a few true values.',
  'pinn+pw': 'Weights points by how hard they are.',
  'ga-pinn': 'A discriminator sees true values.',
  'ga-pinn+pw': 'A discriminator, and point weights.',
  dgm: 'Draws fresh points at every step.',
};

/** A run's name and its vital numbers, at the head of its fields. */
export function RunHead({ run }: { run: number }): ReactNode {
  const shown = useStore((state) => state.frame?.runs[run]);
  const found = useStore((state) => state.problem.found);
  const chosen = useStore((state) => state.scope === run);
  const alone = useStore((state) => state.settings.length === 1);
  const summary = useStore((state) => SUMMARIES[state.settings[run]?.method]);
  const fixed = useHidden('compare');
  const adjustable = !useHidden('settings');
  const stop = shown && stopShown(shown);
  const picture = shown?.picture;
  return (
    <div className={`run-head ${chosen ? 'chosen' : ''}`} role="group" aria-label={`Run ${runLetter(run)}`}>
      <div className="title">
        {alone || !adjustable ? (
          <RunName run={run} />
        ) : (
          <button
            type="button"
            aria-pressed={chosen}
            aria-description="Makes the settings apply to this run alone."
            onClick={() => setState({ scope: chosen ? null : run })}
          >
            <RunName run={run} />
          </button>
        )}
        {!alone && !fixed && (
          <DeleteButton
            label={`Remove run ${runLetter(run)}`}
            help="Removes this run, and restarts the others."
            onDelete={() => removeRun(run)}
          />
        )}
      </div>
      <p className="caption">{summary}</p>
      <dl>
        <Reading name="Loss" value={scientific(picture?.loss)} />
        {picture?.score !== null && <Reading name="NRMSE" value={scientific(picture?.score.nrmse)} />}
        {found.map(({ name }, index) => (
          <Reading key={name} name={name} value={short(picture?.found[index] ?? NaN, 5)} />
        ))}
      </dl>
      {stop?.reason === 'diverged' && (
        <p className="diverged" aria-description={stop.message}>
          Diverged
        </p>
      )}
    </div>
  );
}

const Reading = ({ name, value }: { name: string; value: string }): ReactNode => (
  <div>
    <dt>{name}</dt>
    <dd>{value}</dd>
  </div>
);
