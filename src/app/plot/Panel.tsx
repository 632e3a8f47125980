import type { ReactNode } from 'react';
import type { Subject } from '../state/store';
import { EnlargeButton } from './EnlargeButton';

interface Props {
  title: string;
  subject?: Subject;
  /** How to read it. */
  caption?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** One figure among several in a card. */
export const Panel = ({ title, subject, caption, className = '', children }: Props): ReactNode => (
  <figure className={`panel ${className}`} aria-label={title}>
    <header>
      <h3>{title}</h3>
      {subject && <EnlargeButton subject={subject} name={title} />}
    </header>
    {children}
    {caption && <figcaption className="caption">{caption}</figcaption>}
  </figure>
);
