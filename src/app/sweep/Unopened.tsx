import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { runProblem } from '../../experiment/runProblem';
import { checksumOfSamples } from '../../formats/checksum';
import { readSamples } from '../../formats/csv';
import type { ChosenColumns } from '../../formats/csvHeader';
import { about, InputError } from '../../problem/problem';
import { sweepTitle } from '../../sweep/report';
import type { LinkedSweep } from '../../sweep/sweepLink';
import { ColumnPicker } from '../editor/ColumnPicker';
import { attempt, messageOf, setState, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Card } from '../ui/Card';
import { FileButton } from '../ui/FileButton';
import { readFile } from '../ui/readFile';
import { followLink, supply } from './open';

interface Offered {
  name: string;
  text: string;
  columns: ChosenColumns;
}

const Dismiss = (): ReactNode => (
  <Button help="Leaves this link, for a sweep of your own." onClick={() => attempt(() => followLink(null))}>
    Set up another sweep
  </Button>
);

/** Asks for the first file that a link could not hold, and takes only the numbers that the link was made with. */
function MissingFile({ linked }: { linked: LinkedSweep }): ReactNode {
  const {
    sweep,
    missing: [wanted],
  } = linked;
  const problem = runProblem(sweep.problem, { ...sweep.base, ...sweep.given });
  const [refused, setRefused] = useState<(Offered & { reason: string }) | null>(null);
  const offer = async ({ name, text, columns }: Offered): Promise<void> => {
    try {
      const samples = about(name, () => readSamples(text, problem, columns)).read;
      if (checksumOfSamples(samples) !== wanted.checksum)
        throw new InputError(`${name} has other numbers than the file that this sweep was made with.`);
      await supply(linked, wanted, { ...samples, file: name });
    } catch (error) {
      setRefused({ name, text, columns, reason: messageOf(error) });
    }
  };
  const open = async ([file]: File[]): Promise<void> =>
    offer({ name: file.name, text: await readFile(file, String), columns: {} });
  const dropped = useStore((state) => state.dropped);
  const openDropped = useEffectEvent(() => {
    setState({ dropped: [] });
    attempt(() => open(dropped));
  });
  useEffect(() => void (dropped.length > 0 && openDropped()), [dropped]);
  return (
    <Card title={sweepTitle(sweep)} className="unopened">
      <p>
        This sweep needs <b>{wanted.file}</b> as its {wanted.role === 'data' ? 'labelled samples' : wanted.role}. A link
        cannot hold that much data.
      </p>
      {refused && (
        <>
          <p className="refusal" role="alert">
            {refused.reason}
          </p>
          <ColumnPicker
            fileName={refused.name}
            text={refused.text}
            problem={problem}
            chosen={refused.columns}
            onChange={(columns) => void offer({ ...refused, columns })}
          />
        </>
      )}
      <div className="row">
        <FileButton help="Opens the sweep with this file's data." onFiles={open}>
          Add the file
        </FileButton>
        <Dismiss />
      </div>
    </Card>
  );
}

/** Stands in for the sweep of a link that could not be followed. */
export const Unopened = ({ link }: { link: LinkedSweep | Error }): ReactNode =>
  link instanceof Error ? (
    <Card title="No sweep is open" className="unopened">
      <p role="alert">{link.message}</p>
      <div className="row">
        <Dismiss />
      </div>
    </Card>
  ) : (
    <MissingFile key={link.missing[0].checksum} linked={link} />
  );
