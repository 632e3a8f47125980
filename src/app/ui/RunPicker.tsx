import type { ReactNode } from 'react';
import { runLetter } from './format';
import { RunName } from './RunName';
import { Segmented } from './Segmented';

interface Props {
  runs: number[];
  run: number;
  onChoose: (run: number) => void;
}

export const RunPicker = ({ runs, run, onChoose }: Props): ReactNode => (
  <Segmented
    label="Run on show"
    choices={runs.map((value) => ({
      value,
      text: <RunName run={value} />,
      help: `Shows run ${runLetter(value)} here.`,
    }))}
    chosen={[run]}
    onChoose={onChoose}
  />
);
