import { type CSSProperties, type InputHTMLAttributes, type ReactNode, useEffect, useRef } from 'react';
import { useDrag } from './useDrag';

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
  // The browser moves the thumb under a finger as it lands, even if the finger goes on to scroll the page. So that value
  // is held until the touch turns out to be a tap or a drag.
  const touch = useRef<{ held?: number } | null>(null);
  const moved = useRef(false);
  const drag = useDrag('x', () => (touch.current = null));
  const tap = (): void => {
    const held = touch.current?.held;
    touch.current = null;
    if (held === undefined) return;
    onMove(held);
    onRelease?.(held);
  };
  useEffect(() => {
    if (!element.current) return;
    // React's onChange is the browser's `input`, which fires all through a drag.
    element.current.onchange = ({ target }) => {
      if (moved.current) onRelease?.((target as HTMLInputElement).valueAsNumber);
      moved.current = false;
    };
  });
  const share = (input.value - input.min) / (input.max - input.min || 1);
  return (
    <input
      ref={element}
      type="range"
      style={{ '--share': share } as CSSProperties}
      onPointerDown={(event) => {
        touch.current = event.pointerType === 'touch' ? {} : null;
        if (touch.current) drag.onPointerDown?.(event);
      }}
      onPointerMove={drag.onPointerMove}
      onPointerUp={tap}
      onPointerCancel={() => (touch.current = null)}
      onChange={({ target }) => {
        moved.current = !touch.current;
        if (touch.current) touch.current.held = target.valueAsNumber;
        else onMove(target.valueAsNumber);
      }}
      {...input}
    />
  );
}
