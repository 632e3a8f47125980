import type { ReactNode } from 'react';
import { DotKey } from '../plot/Legend';

export const ClassLegend = ({ spelt }: { spelt?: boolean }): ReactNode => (
  <span
    className="legend"
    aria-description="A point is easy to learn (EL) while its squared residual is at most e, and hard to learn (HL) otherwise."
  >
    <DotKey colour="var(--easy)">{spelt ? 'easy to learn (EL)' : 'EL'}</DotKey>
    <DotKey colour="var(--hard)">{spelt ? 'hard to learn (HL)' : 'HL'}</DotKey>
  </span>
);
