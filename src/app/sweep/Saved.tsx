import { type ReactNode, useEffect, useState } from 'react';
import { orNone } from '../storage/saver';
import { attempt } from '../state/store';
import { Button } from '../ui/Button';
import { Card } from '../ui/Card';
import { FileButton } from '../ui/FileButton';
import { dateText } from '../ui/format';
import { deleteSweep, importSweeps, openStored } from './actions';
import { sweepEntries, type SweepEntry } from './storage';
import { useSweep } from './store';

export function Saved(): ReactNode {
  const [entries, setEntries] = useState<SweepEntry[]>([]);
  const begun = useSweep((state) => state.finished.length > 0 && state.sweep);
  const list = (): void => void orNone(sweepEntries).then(setEntries);
  useEffect(list, [begun]);
  const tools = (
    <FileButton
      help="Opens the files of one sweep, such as those of its shards, as one."
      accept=".json"
      onFiles={importSweeps}
    >
      Open sweep files
    </FileButton>
  );
  return (
    <Card
      title="Saved sweeps"
      lead="Every finished run stays in this browser until you delete its sweep."
      tools={tools}
    >
      <ul className="entries" aria-label="Saved sweeps">
        {entries.map(({ id, title, savedAt }) => (
          <li key={id}>
            <div>
              <b>{title}</b> <span className="caption">{dateText(savedAt)}</span>
            </div>
            <Button help="Shows this sweep, which can then go on." onClick={() => attempt(() => openStored(id))}>
              Open
            </Button>
            <Button
              icon="close"
              label={`Delete ${title}`}
              help="Deletes this sweep and its runs from this browser."
              className="quiet"
              onClick={() => attempt(() => deleteSweep(id).then(list))}
            />
          </li>
        ))}
      </ul>
    </Card>
  );
}
