import type { ReactNode } from 'react';

interface Props {
  colour: string;
  children: ReactNode;
}

/** Entries for a `.legend`. */
export const LineKey = ({ colour, dashes, children }: Props & { dashes?: string }): ReactNode => (
  <span>
    <svg width={18} height={8} aria-hidden>
      <path d="M0 4h18" stroke={colour} strokeWidth={2} strokeDasharray={dashes} />
    </svg>
    {children}
  </span>
);

export const DotKey = ({ colour, hollow, children }: Props & { hollow?: boolean }): ReactNode => (
  <span>
    <svg width={7} height={8} aria-hidden>
      <circle cx={3.5} cy={4} r={3} fill={hollow ? 'none' : colour} stroke={colour} strokeWidth={hollow ? 1.5 : 0} />
    </svg>
    {children}
  </span>
);
