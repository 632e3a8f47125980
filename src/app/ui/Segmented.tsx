import type { ReactNode } from 'react';

export interface Choice<T> {
  value: T;
  text: ReactNode;
  help: string;
  label?: string;
}

interface Props<T> {
  label: string;
  choices: readonly Choice<T>[];
  /** The values that are switched on: one, several or none. */
  chosen: readonly T[];
  onChoose: (value: T) => void;
}

export const Segmented = <T,>({ label, choices, chosen, onChoose }: Props<T>): ReactNode => (
  <div className="segmented" role="group" aria-label={label}>
    {choices.map(({ value, text, help, label }) => (
      <button
        key={String(value)}
        type="button"
        aria-label={label}
        aria-pressed={chosen.includes(value)}
        aria-description={help}
        onClick={() => onChoose(value)}
      >
        {text}
      </button>
    ))}
  </div>
);
