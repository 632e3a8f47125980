import './editor.css';
import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from 'react';
import { NAMED_PROBLEMS, titleOf } from '../../problem/builtin';
import { EXAMPLES, withLet } from '../../problem/language/statements';
import { ConstantControl } from '../problem/Constants';
import { Equation } from '../problem/Equation';
import { ProblemOptions } from '../problem/ProblemOptions';
import { Findings } from '../problem/Warnings';
import { restart } from '../state/edit';
import { goTo } from '../state/place';
import { experimentFromHere } from '../state/session';
import { attempt, getState, setState, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { download } from '../ui/download';
import { FileButton } from '../ui/FileButton';
import { dateText } from '../ui/format';
import { useSettled } from '../ui/hooks';
import { readFile } from '../ui/readFile';
import { DataFiles } from './DataFiles';
import { DomainPicture } from './DomainPicture';
import { filesOf, placed, review } from './review';
import { TextArea } from './TextArea';
import { type DraftEditing, useDraft } from './useDraft';

/** Checking a text can mean solving for its reference, which is too slow for every key. */
const TYPING_PAUSE_MS = 200;

const close = (): void => setState({ dialog: null });

function StartFrom({ draft, onChoose }: { draft: DraftEditing; onChoose: () => void }): ReactNode {
  const choose = (value: string): void => {
    const own = draft.others.find(({ id }) => id === value);
    onChoose();
    if (own) draft.resume(own);
    else draft.begin(NAMED_PROBLEMS[value]);
  };
  return (
    <select
      aria-label="Start from"
      aria-description="Opens another problem here. What you have typed stays in this list."
      value=""
      onChange={({ target }) => choose(target.value)}
    >
      <option value="" hidden>
        Start from…
      </option>
      <ProblemOptions />
      {draft.others.length > 0 && (
        <optgroup label="Your texts">
          {draft.others.map(({ id, text, savedAt }) => (
            <option key={id} value={id}>
              {titleOf(text)}, {dateText(savedAt)}
            </option>
          ))}
        </optgroup>
      )}
    </select>
  );
}

/** Nothing here touches the runs until Train is pressed. */
export default function Editor(): ReactNode {
  const [present] = useState(experimentFromHere);
  const origin = present.configs[0].problem;
  const draft = useDraft(origin);
  const text = draft.text ?? origin;
  const [inUse] = useState(() => filesOf(present));
  const [files, setFiles] = useState(inUse);
  // The running problem's data says nothing about another problem.
  const leaveDataBehind = (): void => setFiles((all) => all.filter((file) => !inUse.includes(file)));
  const settled = useSettled(text, TYPING_PAUSE_MS);
  const { problem, experiment, error, warnings } = useMemo(
    () => review(settled, files, present),
    [settled, files, present],
  );
  const [shown, setShown] = useState(() => getState().problem);
  if (problem && problem !== shown) setShown(problem);

  const open = async (chosen: File[]): Promise<void> => {
    for (const file of chosen) {
      const content = await readFile(file, String);
      if (/\.pde$/i.test(file.name)) {
        leaveDataBehind();
        draft.begin(content.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'));
      } else
        setFiles((before) => {
          const kept = before.filter(({ name }) => name !== file.name);
          const role =
            before.find(({ name }) => name === file.name)?.role ??
            (kept.some((other) => other.role === 'data') ? 'reference' : 'data');
          return [...kept, { name: file.name, text: content, role }];
        });
    }
  };
  const dropped = useStore((state) => state.dropped);
  const openDropped = useEffectEvent(() => {
    setState({ dropped: [] });
    attempt(() => open(dropped));
  });
  useEffect(() => void (dropped.length > 0 && openDropped()), [dropped]);

  const train = (): void =>
    attempt(async () => {
      const latest = review(text, files, present).experiment;
      if (!latest) return;
      if (getState().place !== 'sweeps') goTo('playground');
      setState({ scope: null });
      if (!(await restart(latest, undefined, getState().place === 'playground'))) return;
      draft.markTrained();
      close();
    });

  const tools = (
    <>
      <StartFrom draft={draft} onChoose={leaveDataBehind} />
      <FileButton help="Opens a .pde file here." accept=".pde" onFiles={open}>
        Open
      </FileButton>
      <Button
        icon="download"
        help="Saves the text as a .pde file, for the command line too."
        onClick={() => download(titleOf(text), 'pde', text)}
      >
        Download
      </Button>
    </>
  );
  return (
    <Dialog title="Your problem" wide tools={tools} onClose={close}>
      <div className="editor">
        <div className="stack">
          {draft.text !== null && <TextArea text={text} error={placed(error)} onChange={draft.type} onSubmit={train} />}
          {error && (
            <p className="refusal" role="alert">
              {error.message}
            </p>
          )}
          <Findings texts={warnings} />
          <Help />
        </div>
        <div className={`stack preview ${problem ? '' : 'stale'}`}>
          {!problem && <p className="caption">The last text without an error:</p>}
          <Equation problem={shown} label="Preview" />
          <DomainPicture problem={shown} data={experiment?.configs[0].data} />
          {problem?.constants.map((constant) => (
            <ConstantControl
              key={constant.name}
              constant={constant}
              values={[constant.value]}
              help="Writes another value into the text."
              onChange={(value) => attempt(() => draft.type(withLet(text, constant.name, value)))}
            />
          ))}
        </div>
      </div>
      <DataFiles files={files} problem={shown} config={experiment?.configs[0]} onChange={setFiles} onOpen={open} />
      <footer className="row editor-foot">
        <p className="caption">
          {draft.isResumed
            ? 'This is a text that you typed earlier.'
            : 'Your text is kept in this browser, with or without errors.'}
        </p>
        {text !== origin && (
          <Button help="Deletes this text, and goes back to the problem that is running." onClick={draft.discard}>
            Discard
          </Button>
        )}
        <Button
          icon="play"
          className="primary"
          help="Replaces the runs by runs of this problem (Ctrl+Enter)."
          disabled={!experiment}
          onClick={train}
        >
          Train
        </Button>
      </footer>
    </Dialog>
  );
}

const Help = (): ReactNode => (
  <details className="language-help">
    <summary>What can I write?</summary>
    <pre>{Object.values(EXAMPLES).join('\n')}</pre>
    <p className="caption">
      Derivatives are u_x, u_xxy, d(u^2, x), lap(u) and, along the outward normal, dn(u). The coordinate t is time.
      Shapes are disc(cx, cy, r), box(x0, x1, y0, y1) and polygon(x, y, x, y, …). Write every product with *.
    </p>
  </details>
);
