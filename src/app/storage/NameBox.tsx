import './storage.css';
import type { ReactNode } from 'react';

export const MAX_NAME = 80;

/** The heading of a save, which can be typed over. */
export const NameBox = ({ name, onRename }: { name: string; onRename: (name: string) => void }): ReactNode => (
  <input
    type="text"
    className="save-name"
    aria-label={`Name of ${name}`}
    aria-description="Names this save, which then stays until you delete it."
    maxLength={MAX_NAME}
    defaultValue={name}
    onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
    onBlur={({ target }) => target.value.trim() !== name && onRename(target.value.trim())}
  />
);
