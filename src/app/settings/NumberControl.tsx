import { type ReactNode, useState } from 'react';
import { typed } from '../../experiment/numberText';
import { attempt } from '../state/store';
import { Slider } from '../ui/Slider';

interface Props {
  label: string;
  /** Shown in place of the label. */
  text?: ReactNode;
  /** A smaller line under it. */
  detail?: string;
  help: string;
  /** One for each run that the control applies to. */
  values: (number | null)[];
  stops: number[];
  /** What an empty box means, where that is allowed. */
  unset?: string;
  /** Whether values are passed on during a drag, or only at its end. */
  live?: boolean;
  parse: (text: string) => number | null;
  onChange: (value: number | null) => void;
}

/** A slider over round values, and a box for any other. */
export function NumberControl(props: Props): ReactNode {
  const { label, text, detail, help, values, stops, unset, live, parse, onChange } = props;
  const [dragged, setDragged] = useState<number | null>(null);
  const [draft, setDraft] = useState<string | null>(null);
  const value = dragged ?? values[0];
  const differs = dragged === null && values.some((other) => other !== value);
  const shown = value === null || differs ? '' : typed(value);
  const position = stops.findLastIndex((stop) => value !== null && stop <= value);
  const enter = (): void => {
    setDraft(null);
    if (draft !== null && draft !== shown) attempt(() => onChange(unset && !draft.trim() ? null : parse(draft)));
  };
  const release = (index: number): void => {
    setDragged(null);
    onChange(stops[index]);
  };
  return (
    <div className="control" aria-description={help}>
      <span>
        <span className={live ? 'live' : ''}>{text ?? label}</span>
        {detail && <small>{detail}</small>}
      </span>
      <Slider
        aria-label={label}
        aria-description={help}
        aria-valuetext={differs ? 'differs between runs' : shown || unset}
        min={0}
        max={stops.length - 1}
        value={Math.max(0, position)}
        onMove={(index) => (live ? onChange(stops[index]) : setDragged(stops[index]))}
        onRelease={live ? undefined : release}
      />
      <input
        type="text"
        aria-label={label}
        aria-description={help}
        autoComplete="off"
        spellCheck={false}
        value={draft ?? shown}
        placeholder={differs ? 'differs' : unset}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={enter}
        onKeyDown={({ key }) => (key === 'Enter' ? enter() : key === 'Escape' && setDraft(null))}
      />
    </div>
  );
}
