import './storage.css';
import type { ReactNode } from 'react';
import { attempt, setState, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { FileButton } from '../ui/FileButton';
import { count, runLetter } from '../ui/format';
import { RunBadge } from '../ui/RunName';
import { exportModel, exportRun, exportScript, importRuns } from './files';
import { SavedRuns } from './SavedRuns';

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
  const isOpen = useStore((state) => state.frame !== null);
  const past = useStore((state) => state.view.iteration);
  const runs = isOpen ? labels : [];
  return (
    <Dialog title="Runs" onClose={close}>
      <SavedRuns />
      <section className="stack">
        <h3>As files</h3>
        <p className="caption">
          One file holds one run, and the command line reads and writes the same files.
          {past !== null && ` Every export is of iteration ${count(past)}, which is on show.`}
        </p>
        <div className="row">
          {runs.map((label, run) => (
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
        {runs.map((label, run) => (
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
