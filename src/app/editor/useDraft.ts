import { useEffect, useEffectEvent, useState } from 'react';
import { create } from 'zustand';
import type { Experiment } from '../../experiment/experiment';
import { checksumOfSamples } from '../../formats/checksum';
import { titleOf } from '../../problem/builtin';
import { SAMPLE_ROLES } from '../../train/state';
import { newId } from '../state/gesture';
import { getState, setState, tell } from '../state/store';
import { type DataFile, filesOf, nameOf, withRestored } from './csvFiles';
import { type Draft, draftFiles, drafts, dropDraft, heldContent, keepDraft } from './drafts';
import { runningText } from './touchUp';

interface Content {
  id: string;
  text: string;
  /** Undefined while they are the experiment's. */
  files?: DataFile[];
  /** Whether it was typed earlier. */
  isResumed?: boolean;
}

export interface DraftEditing {
  /** False until the stored drafts have been looked through. */
  isReady: boolean;
  text: string;
  files: DataFile[];
  isResumed: boolean;
  isChanged: boolean;
  others: Draft[];
  type(text: string): void;
  /** With `removal`, a notice says so and offers to take it back. */
  setFiles(change: (files: DataFile[]) => DataFile[], removal?: string): void;
  /** Begins another draft, and leaves the present one stored. */
  begin(text: string): void;
  resume(draft: Draft): Promise<void>;
  discard(): void;
  markTrained(): void;
}

/** Outside the dialog, so that an Undo can bring it back once that is closed. */
const useContent = create<{ content: Content | null; stored: Draft[] }>(() => ({ content: null, stored: [] }));
const setStored = (stored: Draft[]): void => useContent.setState({ stored });
const show = (content: Content | null): void => useContent.setState({ content });

const identityOfFiles = ({ configs, missing }: Experiment): string =>
  JSON.stringify([
    missing,
    SAMPLE_ROLES.map((role) => [
      ...new Set(configs.map(({ [role]: samples }) => samples && checksumOfSamples(samples))),
    ]),
  ]);

/** The text and files in the editor. It opens on what was last left untrained over the experiment that is running. */
export function useDraft(present: Experiment): DraftEditing {
  const [{ origin, inUse, inPlaceOf }] = useState(() => ({
    origin: runningText(present),
    inUse: filesOf(present),
    inPlaceOf: identityOfFiles(present),
  }));
  const { content, stored } = useContent();
  const latest = (): Content => useContent.getState().content ?? { id: newId(), text: origin };
  const isOwn = ({ text, files }: Content): boolean => text !== origin || files !== undefined;

  const keep = ({ id, text, files }: Content, trained = false): void =>
    keepDraft({ id, origin, text, trained, files: files && { names: files.map(nameOf), inPlaceOf } }, files);
  const change = (next: Content): void => {
    show(next);
    keep(next);
  };
  const offerUndo = (text: string, restored: () => Content): void =>
    tell(text, () => {
      change(restored());
      setState({ dialog: 'editor' });
    });
  /** The running problem's data says nothing about a problem of another title. */
  const filesFor = (text: string, files?: DataFile[]): DataFile[] | undefined => {
    if (titleOf(text) === titleOf(origin)) return files?.length ? files : undefined;
    return files || inUse.length > 0 ? (files ?? []).filter((file) => !file.inUse) : undefined;
  };
  const contentOf = async (draft: Draft): Promise<Content> => {
    const { id, text } = draft;
    const files = draft.files ? await draftFiles(draft) : draft.origin === origin ? undefined : filesFor(text);
    return { id, text, files, isResumed: true };
  };
  const openWaiting = async (accepts: (draft: Draft) => boolean = () => true): Promise<void> => {
    const found = await drafts();
    const waiting = found.find(
      (draft) =>
        draft.origin === origin &&
        !draft.trained &&
        (draft.files ? draft.files.inPlaceOf === inPlaceOf : draft.text !== origin) &&
        accepts(draft),
    );
    const opened = waiting ? await contentOf(waiting) : latest();
    setStored(found);
    if (getState().dialog === 'editor' && !useContent.getState().content) show(opened);
  };
  const open = useEffectEvent(openWaiting);
  useEffect(() => {
    void open();
    return () => show(null);
  }, []);

  return {
    isReady: content !== null,
    text: content?.text ?? origin,
    files: content?.files ?? inUse,
    isResumed: content?.isResumed ?? false,
    isChanged: content !== null && isOwn(content),
    others: stored.filter(({ id }) => id !== content?.id),
    type: (text) => void (text !== latest().text && change({ ...latest(), text })),
    setFiles(changed, removal) {
      const before = latest();
      const had = before.files ?? inUse;
      const left = changed(had);
      change({ ...before, files: left });
      if (!removal) return;
      offerUndo(removal, () => {
        const now = heldContent(before.id) ?? { text: before.text, files: left };
        return { ...before, text: now.text, files: withRestored(had, left, now.files ?? left) };
      });
    },
    begin(text) {
      const next = { id: newId(), text, files: filesFor(text, latest().files) };
      if (next.files?.length) change(next);
      else show(next);
      void drafts().then(setStored);
    },
    async resume(draft) {
      show(await contentOf(draft));
      setStored(await drafts());
    },
    discard() {
      const before = latest();
      dropDraft(before.id);
      show(null);
      // Files that were added to the running problem, before another was opened over it, are no part of this draft.
      void openWaiting(({ text }) => text === origin && before.text !== origin);
      offerUndo('Discarded your changes.', () => before);
    },
    markTrained() {
      const trained = latest();
      void drafts().then((found) => {
        if (trained.text === origin) dropDraft(trained.id);
        else if (found.some(({ id }) => id === trained.id)) keep(trained, true);
      });
    },
  };
}
