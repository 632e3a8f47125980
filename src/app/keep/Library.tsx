import './keep.css';
import { type ChangeEvent, type ReactNode, useEffect, useState } from 'react';
import { attempt, setState, tell, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { count } from '../ui/format';
import { Icon } from '../ui/Icon';
import { RunBadge } from '../ui/RunName';
import { RECENT } from './autosave';
import { exportRun, importRuns, newId, resume, saveRuns } from './runs';
import { drop, entries, type Entry } from './storage';

const close = (): void => setState({ dialog: null });
const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function onFiles({ target }: ChangeEvent<HTMLInputElement>): void {
  const files = [...(target.files ?? [])];
  target.value = '';
  if (files.length > 0) attempt(async () => (await importRuns(files)) && close());
}

export default function Library(): ReactNode {
  const labels = useStore((state) => state.labels);
  const [saved, setSaved] = useState<Entry[]>([]);
  useEffect(() => attempt(async () => setSaved(await entries())), []);
  const andList = (action: () => Promise<void>): void =>
    attempt(async () => {
      await action();
      setSaved(await entries());
    });
  const keep = async (): Promise<void> => {
    await saveRuns(newId(), true);
    tell('Saved in this browser.');
  };
  return (
    <Dialog title="Runs" onClose={close}>
      <section className="stack">
        <div className="card-head">
          <h3>Saved in this browser</h3>
          <Button
            className="primary tools"
            help="Saves the runs as they are now, until you delete them."
            onClick={() => andList(keep)}
          >
            Save these runs
          </Button>
        </div>
        <p className="caption">
          The last {RECENT} experiments are saved as they train. Those that you save stay until you delete them.
        </p>
        <ul className="entries" aria-label="Saved runs">
          {saved.map((entry) => (
            <li key={entry.id}>
              <div>
                <b>{entry.title}</b>: {entry.labels.join(' · ')}
                <p className="caption">
                  {entry.kept ? 'Saved by you' : 'Saved automatically'}, {when.format(entry.savedAt)}, at iteration{' '}
                  {count(entry.iteration)}
                </p>
              </div>
              <Button
                help="Opens these runs where they left off."
                onClick={() => attempt(async () => (await resume(entry)) && close())}
              >
                Resume
              </Button>
              <Button
                icon="close"
                label={`Delete ${entry.title}`}
                help="Deletes these runs from this browser."
                className="quiet"
                onClick={() => andList(() => drop([entry.id]))}
              />
            </li>
          ))}
        </ul>
      </section>
      <section className="stack">
        <h3>As files</h3>
        <p className="caption">One file holds one run, and the command line reads and writes the same files.</p>
        <div className="row">
          {labels.map((label, run) => (
            <Button
              key={run}
              icon="download"

              help={`Saves ${label} as a file from which it can go on.`}
              onClick={() => attempt(() => exportRun(run))}
            >
              Export run <RunBadge run={run} />
            </Button>
          ))}
        </div>
        <label className="button import" aria-description="Opens up to six run files of one problem, side by side.">
          <Icon name="folder" />
          Import run files
          <input className="unseen" type="file" accept=".json,application/json" multiple onChange={onFiles} />
        </label>
      </section>
    </Dialog>
  );
}
