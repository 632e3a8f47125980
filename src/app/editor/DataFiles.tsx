import type { ReactNode } from 'react';
import type { Problem } from '../../problem/problem';
import type { RunConfig } from '../../train/state';
import { Button } from '../ui/Button';
import { FileButton } from '../ui/FileButton';
import { count } from '../ui/format';
import { type Choice, Segmented } from '../ui/Segmented';
import type { DataFile, Role } from './review';

const ROLES: Choice<Role>[] = [
  { value: 'data', text: 'Labelled samples', help: 'Shows these values to the network, which then fits them.' },
  { value: 'reference', text: 'Reference', help: 'Measures the error against these values, and never trains on them.' },
];

interface Props {
  files: DataFile[];
  problem: Problem;
  /** Once the files have been read without an error. */
  config?: RunConfig;
  onChange: (files: DataFile[]) => void;
  onOpen: (files: File[]) => unknown;
}

export function DataFiles({ files, problem, config, onChange, onOpen }: Props): ReactNode {
  const header = [...problem.coordinates.map(({ name }) => name), ...problem.unknowns].join(', ');
  return (
    <section className="stack data-files" aria-label="Your data">
      <div className="card-head">
        <h3>Your data</h3>
        <p className="caption">Drop in a CSV file with the columns {header}.</p>
        <FileButton
          help="Adds labelled samples, or a solution to measure errors against."
          accept=".csv,.tsv,.txt,.dat"
          onFiles={onOpen}
        >
          Add a CSV file
        </FileButton>
      </div>
      {files.map((file, index) => (
        <div key={index} className="row">
          <p>
            <b>{file.name}</b>{' '}
            {config?.[file.role] && <span className="muted">{count(config[file.role]?.points.count ?? 0)} rows</span>}
          </p>
          <Segmented
            label={`Role of ${file.name}`}
            choices={ROLES}
            chosen={[file.role]}
            onChoose={(role) => onChange(files.with(index, { ...file, role }))}
          />
          <Button
            icon="close"
            label={`Remove ${file.name}`}
            help="Leaves this file out."
            className="quiet"
            onClick={() => onChange(files.toSpliced(index, 1))}
          />
        </div>
      ))}
    </section>
  );
}
