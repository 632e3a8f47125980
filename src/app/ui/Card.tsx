import type { ReactNode } from 'react';

interface Props {
  title: string;
  /** A sentence beside the title. */
  lead?: ReactNode;
  tools?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export const Card = ({ title, lead, tools, className = '', children }: Props): ReactNode => (
  <section className={`card stack ${className}`} aria-label={title}>
    <header className="card-head">
      <h2>{title}</h2>
      {lead && <p className="muted">{lead}</p>}
      {tools && <div className="row tools">{tools}</div>}
    </header>
    {children}
  </section>
);
