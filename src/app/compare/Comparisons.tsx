import './compare.css';
import type { ReactNode } from 'react';
import { COMPARISONS, MAX_RUNS } from '../../experiment/experiment';
import type { SettingName, Settings } from '../../train/settings';
import { addRun, compare } from '../state/edit';
import { useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Segmented } from '../ui/Segmented';

const matches = (variants: readonly Partial<Settings>[], runs: Settings[]): boolean =>
  variants.length === runs.length &&
  variants.every((variant, run) =>
    Object.entries(variant).every(([name, value]) => runs[run][name as SettingName] === value),
  );

export function Comparisons(): ReactNode {
  const settings = useStore((state) => state.settings);
  return (
    <div className="row comparisons">
      <Segmented
        label="Compare"
        choices={COMPARISONS.map(({ label, help }, value) => ({ value, text: label, help }))}
        chosen={[COMPARISONS.findIndex(({ runs }) => matches(runs, settings))]}
        onChoose={(index) => compare(COMPARISONS[index].runs)}
      />
      <Button
        icon="plus"
        label="Add a run"
        help={`Adds a copy of a run, for you to change; there can be ${MAX_RUNS}.`}
        disabled={settings.length >= MAX_RUNS}
        onClick={addRun}
      />
    </div>
  );
}
