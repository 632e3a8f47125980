import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { titleOf } from '../../problem/builtin';
import { axisTitle } from '../../sweep/report';
import { valuesToText } from '../../sweep/axis';
import { settingsText } from '../../sweep/fixed';
import { cellsOf, type Sweep } from '../../sweep/sweep';
import { attempt } from '../state/store';
import { NameBox } from '../storage/NameBox';
import { orNone } from '../storage/saver';
import { StorageNote } from '../storage/StorageNote';
import { Button } from '../ui/Button';
import { Card } from '../ui/Card';
import { DeleteButton } from '../ui/DeleteButton';
import { FileButton } from '../ui/FileButton';
import { count, dateText, ENGINE_NAMES } from '../ui/format';
import { deleteSweep, importSweeps, openSave } from './open';
import { renameSave, type SweepSave, sweepSaves, UNSTARTED, useWrites } from './storage';
import { useSweeps } from './store';
import { keep } from './training';

/** Runs can finish many times a second, and the list is read no more often than this. */
const LIST_MS = 200;

function useSaves(): SweepSave[] {
  const [saves, setSaves] = useState<SweepSave[]>([]);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const list = (): void => {
      timer = undefined;
      void orNone(sweepSaves).then(setSaves);
    };
    const stop = useWrites.subscribe(() => (timer ??= setTimeout(list, LIST_MS)));
    addEventListener('focus', list); // another tab may have written
    list();
    return () => {
      stop();
      removeEventListener('focus', list);
    };
  }, []);
  return saves;
}

function Summary({ sweep }: { sweep: Sweep }): ReactNode {
  const settings = useMemo(() => settingsText(sweep), [sweep]);
  const axes = sweep.axes.map(({ name, values }) => `${axisTitle(name)} ${valuesToText(values)}`);
  const design = [...axes, ...(sweep.against ? [`against ${sweep.against}`] : [])].join(' · ');
  return (
    <p className="caption">
      {[titleOf(sweep.problem), design].filter(Boolean).join(': ')}. {settings}.
    </p>
  );
}

function SaveEntry({ save }: { save: SweepSave }): ReactNode {
  const { id, title, savedAt, definition, runs } = save;
  const name = save.name || title;
  const status = useSweeps((state) => state.open[id]?.status ?? 'idle');
  const isShown = useSweeps((state) => state.own === id);
  return (
    <li aria-current={isShown || undefined}>
      <div>
        <NameBox key={name} name={name} onRename={(given) => keep(() => renameSave(id, given))} />
        {definition instanceof Error ? (
          <p className="caption">{definition.message}</p>
        ) : (
          <>
            <Summary sweep={definition.sweep} />
            <p className="caption">
              {count(runs)} of {count(cellsOf(definition.sweep).length * definition.sweep.seeds)} runs on{' '}
              {ENGINE_NAMES[definition.engine]}, {dateText(savedAt)}
              {status !== 'idle' && <b> · {status}</b>}
            </p>
          </>
        )}
      </div>
      <Button
        help="Shows this sweep, which can then go on."
        onClick={() => attempt(() => openSave(save).then(() => scrollTo(0, 0)))}
      >
        Open
      </Button>
      <DeleteButton
        label={`Delete ${name}`}
        help="Deletes this sweep and its runs from this browser."
        onDelete={() => attempt(() => deleteSweep(save))}
      />
    </li>
  );
}

export function Saved(): ReactNode {
  const saves = useSaves();
  const tools = (
    <FileButton
      help="Opens the files of one sweep, such as those of its shards, as one."
      accept=".json"
      onFiles={importSweeps}
    >
      Open sweep files
    </FileButton>
  );
  const lead = `A sweep stays until you delete it, once it has a run or a name. Of the others, the latest ${UNSTARTED} stay.`;
  return (
    <Card title="Saved sweeps" lead={lead} tools={tools}>
      <ul className="entries" aria-label="Saved sweeps">
        {saves.map((save) => (
          <SaveEntry key={save.id} save={save} />
        ))}
      </ul>
      <StorageNote />
    </Card>
  );
}
