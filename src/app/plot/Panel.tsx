import type { ReactNode } from 'react';
import type { FigureId } from '../state/store';
import { EnlargeButton } from './EnlargeButton';

interface Props {
  title: string;
  figureId?: FigureId;
  /** How to read it. */
  caption?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** One figure among several in a card. */
export const Panel = ({ title, figureId, caption, className = '', children }: Props): ReactNode => (
  <figure className={`panel ${className}`} aria-label={title}>
    <header>
      <h3>{title}</h3>
      {figureId && <EnlargeButton figureId={figureId} name={title} />}
    </header>
    {children}
    {caption && <figcaption className="caption">{caption}</figcaption>}
  </figure>
);
