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
  /** Whether a second press switches a choice off. */
  toggles?: boolean;
  onChoose: (value: T) => void;
}

/** A single choice that is already made is no control, so it is shown as text. */
export function Segmented<T>({ label, choices, chosen, toggles, onChoose }: Props<T>): ReactNode {
  if (choices.length === 0) return null;
  if (choices.length === 1 && !toggles && chosen.includes(choices[0].value))
    return <span className="only-choice">{choices[0].text}</span>;
  return (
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
}
