import './editor.css';
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import type { Experiment } from '../../experiment/experiment';
import { NAMED_PROBLEMS, titleOf } from '../../problem/builtin';
import { LIMITS } from '../../problem/language/errors';
import { EXAMPLES, linesOf, withLet } from '../../problem/language/statements';
import { ParseError } from '../../problem/parse';
import type { Problem } from '../../problem/problem';
import type { Settings } from '../../train/settings';
import { ConstantControl } from '../problem/Constants';
import { Equation } from '../problem/Equation';
import { ProblemOptions } from '../problem/ProblemOptions';
import { Findings } from '../problem/Warnings';
import { experimentFromHere } from '../state/session';
import { attempt, getState, setState, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { download } from '../ui/download';
import { FileButton } from '../ui/FileButton';
import { dateText } from '../ui/format';
import { useSettled } from '../ui/hooks';
import { readFile } from '../ui/readFile';
import { rescore, train } from './apply';
import { withFile } from './csvFiles';
import { DataFiles } from './DataFiles';
import { DomainPicture } from './DomainPicture';
import { type Review, review } from './review';
import { TextArea } from './TextArea';
import { type DraftEditing, useDraft } from './useDraft';

/** Checking a text can mean solving for its reference, which is too slow for every key. */
const TYPING_PAUSE_MS = 200;

const close = (): void => setState({ dialog: null });

/** A phone may add .txt to a file's name. */
const isProblemFile = ({ name, text }: { name: string; text: string }): boolean =>
  /\.pde$/i.test(name) || /^\s*equation\s.*=/im.test(text.slice(0, LIMITS.characters));

const valueIn = ({ constants }: Settings, { name, value }: Problem['constants'][number]): number =>
  Object.hasOwn(constants, name) ? constants[name] : value;

function outcomeOf({ configs: { length }, preset }: Experiment, change: Review['change']): string {
  if (change === 'problem') return `Train starts on the ${preset} preset.`;
  return `Train starts ${length > 1 ? `the ${length} runs afresh, with their` : 'the run afresh, with its'} settings.`;
}

function StartFrom({ draft }: { draft: DraftEditing }): ReactNode {
  const choose = (value: string): void => {
    const own = draft.others.find(({ id }) => id === value);
    if (own) attempt(() => draft.resume(own));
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
          {draft.others.map(({ id, text, files, savedAt }) => (
            <option key={id} value={id}>
              {[titleOf(text), ...(files?.names ?? []), dateText(savedAt)].join(', ')}
            </option>
          ))}
        </optgroup>
      )}
    </select>
  );
}

/** Back, or a run file that is dropped, may replace the experiment under the dialog, which then starts over. */
export default function Editor(): ReactNode {
  const [opening, setOpening] = useState(0);
  return <EditorDialog key={opening} onOutdated={() => setOpening(opening + 1)} />;
}

/** Nothing here touches the runs until Train is pressed. */
function EditorDialog({ onOutdated }: { onOutdated: () => void }): ReactNode {
  const [present] = useState(experimentFromHere);
  const isSubmitting = useRef(false);
  const onReplaced = useEffectEvent((by: Experiment) => by !== present && !isSubmitting.current && onOutdated());
  useEffect(
    () => useStore.subscribe((now, before) => now.experiment !== before.experiment && onReplaced(now.experiment)),
    [],
  );
  const draft = useDraft(present);
  const { text, files, isReady } = draft;
  const settled = useSettled(text, TYPING_PAUSE_MS);
  const { problem, experiment, change, error, warnings } = useMemo(
    () => review(settled, files, present),
    [settled, files, present],
  );
  const [shown, setShown] = useState(() => getState().problem);
  if (problem && problem !== shown) setShown(problem);
  const hasTrained = useStore((state) => state.frame?.runs.some(({ iteration }) => iteration > 0));
  const goesOn = (change: Review['change']): boolean => change === 'reference' && Boolean(hasTrained);

  const open = async (chosen: File[]): Promise<void> => {
    const read = await Promise.all(chosen.map((file) => readFile(file, (text) => ({ name: file.name, text }))));
    for (const { text } of read.filter(isProblemFile)) draft.begin(linesOf(text).join('\n'));
    for (const { name, text } of read.filter((file) => !isProblemFile(file)))
      draft.setFiles((before) => withFile(before, name, text));
  };
  const dropped = useStore((state) => state.dropped);
  const openDropped = useEffectEvent(() => {
    setState({ dropped: [] });
    attempt(() => open(dropped));
  });
  useEffect(() => void (isReady && dropped.length > 0 && openDropped()), [isReady, dropped]);

  const submit = (): void =>
    attempt(async () => {
      const latest = review(text, files, present);
      if (!latest.experiment || isSubmitting.current) return;
      isSubmitting.current = true;
      const loading = (goesOn(latest.change) ? rescore : train)(latest.experiment);
      if (!(await loading.finally(() => (isSubmitting.current = false)))) return;
      draft.markTrained();
      close();
    });

  const tools = (
    <>
      <StartFrom draft={draft} />
      <FileButton help="Opens a .pde file here." onFiles={open}>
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
          {isReady && (
            <TextArea
              text={text}
              error={error instanceof ParseError ? error : null}
              onChange={draft.type}
              onSubmit={submit}
            />
          )}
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
              values={experiment?.configs.map(({ settings }) => valueIn(settings, constant)) ?? [constant.value]}
              help="Writes another value into the text."
              onChange={(value) => attempt(() => draft.type(withLet(text, constant.name, value)))}
            />
          ))}
        </div>
      </div>
      <DataFiles draft={draft} problem={shown} onOpen={open} />
      <footer className="row editor-foot">
        <p className="caption">
          {draft.isResumed ? 'You left this here earlier.' : 'Your text and files are kept in this browser.'}{' '}
          {experiment && (goesOn(change) ? 'The runs keep their training.' : outcomeOf(experiment, change))}
        </p>
        {draft.isChanged && (
          <Button
            help="Deletes these changes, and goes back to the problem that is running."
            onClick={({ detail }) => detail < 2 && draft.discard()}
          >
            Discard
          </Button>
        )}
        <Button
          icon={goesOn(change) ? undefined : 'play'}
          className="primary"
          help={`${goesOn(change) ? 'Changes what the error is measured against' : 'Replaces the runs by runs of this problem'} (Ctrl+Enter).`}
          disabled={!experiment || !isReady}
          onClick={submit}
        >
          {goesOn(change) ? 'Apply' : 'Train'}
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
