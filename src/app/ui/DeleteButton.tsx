import type { ReactNode } from 'react';
import { Button } from './Button';

interface Props {
  label: string;
  help: string;
  onDelete: () => void;
}

/** The second click of a double click lands on whatever has moved up under the pointer, so it is ignored. */
export const DeleteButton = ({ onDelete, ...texts }: Props): ReactNode => (
  <Button icon="close" className="quiet" {...texts} onClick={({ detail }) => detail < 2 && onDelete()} />
);
