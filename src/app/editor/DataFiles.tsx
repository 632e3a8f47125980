import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { checksumOfSamples } from '../../formats/checksum';
import { skippedText } from '../../formats/csv';
import { InputError, type Problem } from '../../problem/problem';
import type { SampleRole } from '../../train/state';
import { Findings } from '../problem/Warnings';
import { DeleteButton } from '../ui/DeleteButton';
import { FileButton } from '../ui/FileButton';
import { count, runLetter } from '../ui/format';
import { type Choice, Segmented } from '../ui/Segmented';
import { ColumnPicker } from './ColumnPicker';
import { type DataFile, nameOf, readingOf, withRole } from './csvFiles';
import type { DraftEditing } from './useDraft';

const ROLES: Choice<SampleRole>[] = [
  { value: 'data', text: 'Labelled samples', help: 'Shows these values to the network, which then fits them.' },
  { value: 'reference', text: 'Reference', help: 'Measures the error against these values, and never trains on them.' },
];

interface Props {
  draft: DraftEditing;
  problem: Problem;
}

function FileEntry({ file, draft, problem }: Props & { file: DataFile }): ReactNode {
  const name = nameOf(file);
  const reading = readingOf(file, problem);
  const { read, skipped = [] } = reading instanceof InputError ? {} : reading;
  const rows = read && `${count(read.points.count)} ${read.points.count === 1 ? 'row' : 'rows'}`;
  const runs = file.runs && `for ${file.runs.map(runLetter).join(', ')}`;
  const isOther = read && file.checksum !== undefined && file.checksum !== checksumOfSamples(read);
  const findings = [
    !file.role && `Say what ${name} is for. It takes the place of the file that has that role.`,
    skipped.length > 0 && skippedText(skipped),
    isOther && `${name} has other numbers than the link was made with, so the results will differ from the sender's.`,
  ];
  // On a phone the files are below the fold, where one that needs an answer would go unseen.
  const entry = useRef<HTMLDivElement>(null);
  const reveal = useEffectEvent(
    () => (!read || findings.some(Boolean)) && entry.current?.scrollIntoView({ block: 'center' }),
  );
  useEffect(() => void reveal(), [file.text]);
  const chooseRole = (role: SampleRole): void => {
    const replaced = file.role ? [] : draft.files.filter((other) => other.role === role).map(nameOf);
    const removal = replaced.length > 0 ? `${name} replaces ${replaced.join(' and ')}.` : undefined;
    draft.setFiles((files) => withRole(files, file, role), removal);
  };
  return (
    <div ref={entry} className="stack data-file">
      <div className="row">
        <p>
          <b>{name}</b> <span className="muted">{[rows, runs].filter(Boolean).join(', ')}</span>
        </p>
        <Segmented
          label={`Role of ${name}`}
          choices={ROLES}
          chosen={file.role ? [file.role] : []}
          onChoose={chooseRole}
        />
        {file.text !== null && (
          <DeleteButton
            label={`Remove ${name}`}
            help="Leaves this file out."
            onDelete={() => draft.setFiles((files) => files.filter((other) => other !== file), `Removed ${name}.`)}
          />
        )}
      </div>
      {reading instanceof InputError && (
        <p className="refusal" role="alert">
          {reading.message}
        </p>
      )}
      {file.text !== null && (
        <ColumnPicker
          fileName={name}
          text={file.text}
          problem={problem}
          chosen={file.columns}
          onChange={(columns) =>
            draft.setFiles((files) => files.map((each) => (each === file ? { ...file, columns } : each)))
          }
        />
      )}
      <Findings label={`Notes on ${name}`} texts={findings.filter((text) => text !== false && text !== undefined)} />
    </div>
  );
}

export function DataFiles({ draft, problem, onOpen }: Props & { onOpen: (files: File[]) => unknown }): ReactNode {
  const header = [...problem.coordinates.map(({ name }) => name), ...problem.unknowns].join(', ');
  return (
    <section className="stack data-files" aria-label="Your data">
      <div className="card-head">
        <h3>Your data</h3>
        <p className="caption">Drop in a CSV file with columns for {header}.</p>
        <FileButton help="Adds labelled samples, or a solution to measure errors against." onFiles={onOpen}>
          Add a CSV file
        </FileButton>
      </div>
      {draft.isReady && draft.files.map((file, index) => <FileEntry key={index} {...{ file, draft, problem }} />)}
    </section>
  );
}
