import { type CSSProperties, type InputHTMLAttributes, type ReactNode, useEffect, useRef } from 'react';

interface Props extends InputHTMLAttributes<HTMLInputElement> {
  min: number;
  max: number;
  value: number;
  onMove: (value: number) => void;
  /** When the thumb is let go, or after a key. */
  onRelease?: (value: number) => void;
}

export function Slider({ onMove, onRelease, ...input }: Props): ReactNode {
  const element = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // React's onChange is the browser's `input`, which fires all through a drag.
    if (element.current)
      element.current.onchange = ({ target }) => onRelease?.((target as HTMLInputElement).valueAsNumber);
  });
  const share = (input.value - input.min) / (input.max - input.min || 1);
  return (
    <input
      ref={element}
      type="range"
      style={{ '--share': share } as CSSProperties}
      onChange={({ target }) => onMove(target.valueAsNumber)}
      {...input}
    />
  );
}
