import type { ReactNode } from 'react';
import { Tex } from '../ui/Tex';

/** Paragraphs with `$…$` for mathematics, and `$$…$$` for a line of it. All else is plain text. */
export const Prose = ({ text }: { text: string }): ReactNode =>
  text
    .trim()
    .split(/\n\s*\n/)
    .map((paragraph, index) => {
      const display = /^\$\$(.*)\$\$$/s.exec(paragraph.trim())?.[1];
      return (
        <p key={index} className={display ? 'display' : undefined} tabIndex={display ? 0 : undefined}>
          {display ? (
            <Tex>{`\\displaystyle ${display}`}</Tex>
          ) : (
            paragraph.split(/\$([^$]+)\$/).map((part, at) => (at % 2 ? <Tex key={at}>{part}</Tex> : part))
          )}
        </p>
      );
    });
