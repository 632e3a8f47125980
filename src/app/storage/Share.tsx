import './storage.css';
import { type ReactNode, useState } from 'react';
import { readLink } from '../../formats/link';
import { PARTS } from '../shell/Part';
import { addressOf } from '../state/address';
import { linkSoFar } from '../state/session';
import { attempt, setState, toggled } from '../state/store';
import { Button } from '../ui/Button';
import { copy } from '../ui/copy';
import { Dialog } from '../ui/Dialog';
import { dataNote } from './dataNote';

export default function Share(): ReactNode {
  const [link] = useState(linkSoFar);
  const { configs, missing } = readLink(link);
  const [hidden, setHidden] = useState(['settings', 'compare', 'scoreboard', 'weighting', 'adversary']);
  const embedded = addressOf(link, { embed: true, hidden });
  const attribute = embedded.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
  return (
    <Dialog title="Share" onClose={() => setState({ dialog: null })}>
      <section className="stack">
        <h3>This experiment</h3>
        <p className="caption">
          The link holds the problem, every setting, every change made on the way and the engine, so it gives the same
          numbers, up to each browser's rounding. {dataNote(configs, missing)}
        </p>
        <Copyable label="Link" text={addressOf(link)} />
      </section>
      <section className="stack">
        <h3>For slides</h3>
        <fieldset className="parts">
          <legend className="caption">Show</legend>
          {Object.entries(PARTS).map(([name, title]) => (
            <label key={name} className="switch" aria-description="Whether the embedded page shows this part.">
              <input
                type="checkbox"
                checked={!hidden.includes(name)}
                onChange={() => setHidden(toggled(hidden, name))}
              />
              {title}
            </label>
          ))}
        </fieldset>
        <Copyable label="Embed link" text={embedded} />
        <Copyable
          label="HTML"
          text={`<iframe src="${attribute}" width="1200" height="760" title="PINN Playground"></iframe>`}
        />
      </section>
    </Dialog>
  );
}

function Copyable({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <div className="copyable">
      <span>{label}</span>
      <input type="text" readOnly aria-label={label} value={text} onFocus={({ target }) => target.select()} />
      <Button label={`Copy: ${label}`} help="Copies it to the clipboard." onClick={() => attempt(() => copy(text))}>
        Copy
      </Button>
    </div>
  );
}
