import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import type { ParseError } from '../../problem/parse';
import { pdeLanguage } from './language';

interface Props {
  text: string;
  error: ParseError | null;
  onChange: (text: string) => void;
  onSubmit: () => void;
}

function mark(view: EditorView, error: ParseError | null): void {
  const { doc } = view.state;
  const marks = (error ? [error] : []).map(({ line, column, reason }) => {
    const { from: start, to: end, text } = doc.line(Math.min(line, doc.lines));
    const from = Math.min(end, start + column - 1);
    const length = /^([\p{L}\d_]+|.?)/u.exec(text.slice(from - start))?.[0].length ?? 0;
    return { from, to: from + length, severity: 'error' as const, message: reason };
  });
  view.dispatch(setDiagnostics(view.state, marks));
}

/** CodeMirror. A text that comes from outside replaces its own as one edit, which can be undone. */
export function TextArea({ text, error, onChange, onSubmit }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const changed = useEffectEvent(onChange);
  const submitted = useEffectEvent(onSubmit);
  const firstText = useEffectEvent(() => text);

  useEffect(() => {
    const view = new EditorView({
      parent: host.current ?? undefined,
      doc: firstText(),
      extensions: [
        lineNumbers(),
        history(),
        keymap.of([{ key: 'Mod-Enter', run: () => (submitted(), true) }, ...defaultKeymap, ...historyKeymap]),
        pdeLanguage,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': 'Problem text' }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(String(state.doc))),
      ],
    });
    editor.current = view;
    view.focus();
    return () => view.destroy();
  }, []);

  useEffect(() => {
    const view = editor.current;
    if (view && !view.state.doc.eq(view.state.toText(text)))
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
  }, [text]);

  useEffect(() => void (editor.current && mark(editor.current, error)), [error]);

  return <div ref={host} className="text-area" />;
}
