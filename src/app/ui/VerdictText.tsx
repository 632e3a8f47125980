import type { ReactNode } from 'react';
import type { Verdict } from '../../sweep/statistics';

export const VerdictText = ({ verdict }: { verdict: Verdict }): ReactNode => (
  <span className={`verdict ${verdict === 'no clear difference' ? '' : verdict}`}>{verdict}</span>
);
