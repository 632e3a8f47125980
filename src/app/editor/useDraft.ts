import { useEffect, useState } from 'react';
import { newId } from '../state/gesture';
import { type Draft, drafts, dropDraft, keepDraft } from './drafts';

export interface DraftEditing {
  /** Null until the stored drafts have been looked through. */
  text: string | null;
  /** Whether the text is one that was typed earlier and never trained. */
  isResumed: boolean;
  others: Draft[];
  type(text: string): void;
  /** Begins another draft, and leaves the present one stored. */
  begin(text: string): void;
  resume(draft: Draft): void;
  discard(): void;
  markTrained(): void;
}

/** The text in the editor. It opens on what was last typed over `origin`, the problem that is running. */
export function useDraft(origin: string): DraftEditing {
  const [current, setCurrent] = useState<{ id: string; text: string; isResumed: boolean } | null>(null);
  const [all, setAll] = useState<Draft[]>([]);
  const begin = (text: string): void => {
    setCurrent({ id: newId(), text, isResumed: false });
    void drafts().then(setAll);
  };
  useEffect(() => {
    void drafts().then((found) => {
      const waiting = found.find((draft) => draft.origin === origin && !draft.trained && draft.text !== origin);
      setAll(found);
      setCurrent((chosen) => chosen ?? { id: newId(), text: origin, ...waiting, isResumed: waiting !== undefined });
    });
  }, [origin]);
  return {
    text: current?.text ?? null,
    isResumed: current?.isResumed ?? false,
    others: all.filter(({ id }) => id !== current?.id),
    type(text) {
      if (!current || text === current.text) return;
      setCurrent({ ...current, text });
      keepDraft({ id: current.id, origin, text, trained: false });
    },
    begin,
    resume: ({ id, text }) => setCurrent({ id, text, isResumed: true }),
    discard() {
      if (current) dropDraft(current.id);
      begin(origin);
    },
    markTrained() {
      if (current)
        void drafts().then(
          (found) =>
            found.some(({ id }) => id === current.id) &&
            keepDraft({ id: current.id, origin, text: current.text, trained: true }),
        );
    },
  };
}
