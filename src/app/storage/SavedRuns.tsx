import { type ReactNode, useEffect, useState } from 'react';
import { attempt, setState, tell, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { DeleteButton } from '../ui/DeleteButton';
import { count, dateText } from '../ui/format';
import { LONGEST, RECENT, settled } from './autosave';
import { entries, type Entry, rename } from './database';
import { MAX_NAME, NameBox } from './NameBox';
import { askToPersist, orNone, saver } from './saver';
import { deleteSave, openSave, saveAs } from './saves';
import { StorageNote } from './StorageNote';

export function SavedRuns(): ReactNode {
  const canSave = useStore((state) => state.frame !== null);
  const copy = useStore((state) => state.copy);
  const [saved, setSaved] = useState<Entry[]>([]);
  const [name, setName] = useState('');
  useEffect(() => void orNone(() => settled().then(entries)).then(setSaved), [copy]);
  const andList = (action: () => Promise<unknown>): void =>
    saver('The change', 'Export the runs to keep them.')(() => action().then(entries).then(setSaved));
  const save = async (): Promise<void> => {
    await saveAs(name.trim());
    setName('');
    tell('Saved in this browser.');
    void askToPersist();
  };
  const remove = async (entry: Entry): Promise<void> => {
    const undo = await deleteSave(entry);
    tell(`Deleted ${entry.name || entry.title}.`, () => andList(undo));
  };
  return (
    <section className="stack">
      <h3>Saved in this browser</h3>
      {canSave && (
        <form
          className="save-form"
          onSubmit={(event) => {
            event.preventDefault();
            andList(save);
          }}
        >
          <input
            type="text"
            aria-label="Name of the save"
            aria-description="What the list will call these runs."
            placeholder="A name, if you like"
            maxLength={MAX_NAME}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
          <Button
            type="submit"
            className="primary"
            help="Saves the runs as they are now, until you delete them."
            onClick={(event) => event.detail > 1 && event.preventDefault()}
          >
            Save these runs
          </Button>
        </form>
      )}
      <ul className="entries" aria-label="Saved runs">
        {saved.map((entry) => (
          <li key={entry.id}>
            <div>
              <NameBox
                key={entry.name}
                name={entry.name || entry.title}
                onRename={(given) => andList(() => rename(entry, given))}
              />
              <p className="caption">
                {entry.title}: {entry.labels.join(' · ')}. {entry.summary}
              </p>
              <p className="caption">
                {entry.kept ? 'Saved by you' : 'Saved automatically'}, {dateText(entry.savedAt)}, at iteration{' '}
                {count(entry.iteration)}
              </p>
            </div>
            <Button
              help="Opens these runs where they left off."
              onClick={() => attempt(async () => (await openSave(entry)) && setState({ dialog: null }))}
            >
              Resume
            </Button>
            <DeleteButton
              label={`Delete ${entry.name || entry.title}`}
              help="Deletes these runs from this browser."
              onDelete={() => andList(() => remove(entry))}
            />
          </li>
        ))}
      </ul>
      <p className="caption">
        Every experiment is saved as it trains. The latest {RECENT} stay, with the {LONGEST} that trained longest and
        all that you save or name.
      </p>
      <StorageNote />
    </section>
  );
}
