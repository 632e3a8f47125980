import { type CSSProperties, type ReactNode, useEffect, useState } from 'react';

const WIDTH = 270;
const DELAY = 450;

function placeBy(element: Element): CSSProperties {
  const { left, top, bottom } = element.getBoundingClientRect();
  return {
    maxWidth: WIDTH,
    left: Math.max(8, Math.min(left, innerWidth - WIDTH - 8)),
    ...(bottom > innerHeight - 110 ? { bottom: innerHeight - top + 6 } : { top: bottom + 6 }),
  };
}

/** Shows the sentence that a control gives to screen readers, once the pointer or the keyboard rests on it. */
export function Hint(): ReactNode {
  const [hint, setHint] = useState<{ text: string; place: CSSProperties } | null>(null);
  useEffect(() => {
    const listening = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    let pressed: Element | null = null;
    const hide = (): void => {
      clearTimeout(timer);
      setHint(null);
    };
    const offer = ({ type, target }: Event): void => {
      if (!(target instanceof Element) || (type === 'focusin' && !target.matches(':focus-visible'))) return;
      hide();
      const element = target.closest('[aria-description]');
      const text = element?.getAttribute('aria-description');
      if (element === pressed) return;
      pressed = null;
      if (element && text) timer = setTimeout(() => setHint({ text, place: placeBy(element) }), DELAY);
    };
    const options = { signal: listening.signal, capture: true, passive: true };
    for (const type of ['pointerover', 'focusin']) addEventListener(type, offer, options);
    for (const type of ['pointerdown', 'keydown', 'scroll', 'focusout']) addEventListener(type, hide, options);
    addEventListener(
      'pointerdown',
      ({ target }) => (pressed = (target as Element).closest('[aria-description]')),
      options,
    );
    return () => listening.abort();
  }, []);
  return (
    hint && (
      <p className="hint" style={hint.place} aria-hidden>
        {hint.text}
      </p>
    )
  );
}
