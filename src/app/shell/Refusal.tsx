import type { ReactNode } from 'react';
import { BUILTIN_PROBLEMS } from '../../problem/builtin';
import { chooseProblem } from '../state/edit';
import { load } from '../state/load';
import { attempt, getState, setState, type State, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Card } from '../ui/Card';

/** Stands in for the runs of a link that could not be followed. */
export function Refusal({ text, isRead, isLarge }: NonNullable<State['refusal']>): ReactNode {
  const title = useStore((state) => state.problem.title);
  const needsFile = useStore((state) => Boolean(state.experiment.missing));
  const isOpening = useStore((state) => state.requested !== null);
  return (
    <Card title={isRead ? title : 'Nothing is open'} className="refused">
      <p role="alert">{text}</p>
      <div className="row">
        {isLarge && (
          <Button
            className="primary"
            help="Builds the runs, and leaves them paused."
            disabled={isOpening}
            onClick={() => attempt(() => load(getState().experiment, { play: false }))}
          >
            {isOpening ? 'Opening…' : 'Open them anyway'}
          </Button>
        )}
        {isRead && !isLarge && (
          <Button
            icon={needsFile ? 'table' : 'edit'}
            className="primary"
            help="Opens this experiment's problem and data."
            onClick={() => setState({ dialog: 'editor' })}
          >
            {needsFile ? 'Add the file' : 'Edit equation'}
          </Button>
        )}
        <Button
          help="Opens the playground's first example instead."
          onClick={() => chooseProblem(BUILTIN_PROBLEMS.burgers)}
        >
          Start with Burgers
        </Button>
      </div>
    </Card>
  );
}
