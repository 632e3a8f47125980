import type { ReactNode } from 'react';
import { setState, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { count } from '../ui/format';

export function EditButtons(): ReactNode {
  const samples = useStore((state) => state.experiment.configs[0].data?.points.count);
  const open = (): void => setState({ dialog: 'editor' });
  return (
    <div className="row edit-buttons">
      <Button icon="edit" help="Opens this problem's text, to change it or to write your own." onClick={open}>
        Edit equation
      </Button>
      <Button
        icon="table"
        help="Adds a CSV file of labelled samples, or of a solution to measure errors against."
        onClick={open}
      >
        {samples ? `${count(samples)} samples` : 'Your data'}
      </Button>
    </div>
  );
}
