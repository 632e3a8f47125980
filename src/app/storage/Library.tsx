import './storage.css';
import { type ReactNode, useEffect, useState } from 'react';
import { attempt, setState, tell, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { FileButton } from '../ui/FileButton';
import { count, dateText, runLetter } from '../ui/format';
import { RunBadge } from '../ui/RunName';
import { RECENT } from './autosave';
import { exportModel, exportRun, exportScript, importRuns, newId, resume, saveRuns } from './runs';
import { askToPersist, orNone, saver } from './saver';
import { drop, entries, type Entry } from './database';

const close = (): void => setState({ dialog: null });

const WAYS_OUT = [
  {
    name: 'PyTorch script',
    help: 'Saves a Python script with the problem, the method and the weights of',
    save: exportScript,
  },
  { name: 'TensorFlow.js model', help: 'Saves a zip file with the trained network of', save: exportModel },
];

export default function Library(): ReactNode {
  const labels = useStore((state) => state.labels);
  const [saved, setSaved] = useState<Entry[]>([]);
  useEffect(() => void orNone(entries).then(setSaved), []);
  const andList = (action: () => Promise<void>): void =>
    saver(
      'The change',
      'Export the runs to keep them.',
    )(async () => {
      await action();
      setSaved(await entries());
    });
  const keep = async (): Promise<void> => {
    await saveRuns(newId(), true);
    askToPersist();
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
                  {entry.kept ? 'Saved by you' : 'Saved automatically'}, {dateText(entry.savedAt)}, at iteration{' '}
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
        <FileButton
          help="Opens up to six run files of one problem, side by side."
          accept=".json"
          onFiles={async (files) => (await importRuns(files)) && close()}
        >
          Import run files
        </FileButton>
      </section>
      <section className="stack">
        <h3>For other tools</h3>
        <p className="caption">
          A PyTorch script goes on training from where the run is. A TensorFlow.js model predicts with its network.
        </p>
        {labels.map((label, run) => (
          <div key={run} className="row">
            <RunBadge run={run} />
            {WAYS_OUT.map(({ name, help, save }) => (
              <Button
                key={name}
                icon="download"
                label={`${name} of run ${runLetter(run)}`}
                help={`${help} ${label}.`}
                onClick={() => attempt(() => save(run))}
              >
                {name}
              </Button>
            ))}
          </div>
        ))}
      </section>
    </Dialog>
  );
}
