import type { ChangeEvent, ReactNode } from 'react';
import { attempt } from '../state/store';
import { Icon } from './Icon';

interface Props {
  help: string;
  /** No other ending, since iOS greys out every file of a type that it does not know, such as .pde and .yaml. */
  accept?: '.json';
  onFiles: (files: File[]) => unknown;
  children: string;
}

export function FileButton({ help, accept, onFiles, children }: Props): ReactNode {
  const choose = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    const files = [...(target.files ?? [])];
    target.value = ''; // or the same file, once mended, could not be chosen again
    if (files.length > 0) attempt(() => onFiles(files));
  };
  return (
    <label className="button import" aria-description={help}>
      <Icon name="folder" />
      {children}
      <input className="unseen" type="file" accept={accept} multiple onChange={choose} />
    </label>
  );
}
