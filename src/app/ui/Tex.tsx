import { memo, type ReactNode, useEffect, useRef } from 'react';
import { attempt } from '../state/store';

/** Typesets one line. KaTeX arrives after the first paint, and trusts no command that could link or load. */
export const Tex = memo(function Tex({ children }: { children: string }): ReactNode {
  const host = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    attempt(async () => {
      const { render } = await import('./katex');
      if (host.current) render(children, host.current, { throwOnError: false, strict: false, trust: false });
    });
  }, [children]);
  return <span ref={host} className="tex" />;
});
