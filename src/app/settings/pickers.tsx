/** The choices that set several settings at once. */
import type { ReactNode } from 'react';
import { builtinName } from '../../problem/builtin';
import { type Preset, PRESETS, withOptimizer } from '../../experiment/presets';
import { type Optimizer, OPTIMIZER_NAMES, OPTIMIZERS } from '../../train/optimizers/table';
import { choosePreset } from '../state/edit';
import { setState, useStore } from '../state/store';
import { runLetter } from '../ui/format';
import { RunBadge } from '../ui/RunName';
import { Segmented } from '../ui/Segmented';
import { editScoped, useScopedRuns } from './scope';

const PRESET_TEXTS: Record<Preset, { text: string; help: string }> = {
  quick: { text: 'Quick', help: 'Small networks that show something worth seeing in about ten seconds.' },
  paper: { text: 'Paper', help: 'The sizes and rates of the paper, with Adam: minutes or more on a processor.' },
  accurate: { text: 'Accurate', help: 'A second-order optimiser and moving points, for the smallest error.' },
};

export function PresetPicker(): ReactNode {
  const { preset, configs } = useStore((state) => state.requested ?? state.experiment);
  const offered = PRESETS.filter((name) => name !== 'paper' || builtinName(configs[0].problem));
  return (
    <div className="control">
      <span>Preset</span>
      <Segmented
        label="Preset"
        choices={offered.map((value) => ({ value, ...PRESET_TEXTS[value] }))}
        chosen={[preset]}
        onChoose={choosePreset}
      />
    </div>
  );
}

export function OptimizerPicker(): ReactNode {
  const choose = (optimizer: Optimizer): void =>
    editScoped((settings) => (settings.optimizer === optimizer ? {} : withOptimizer(settings, optimizer)));
  return (
    <Segmented
      label="Optimiser"
      choices={OPTIMIZER_NAMES.map((value) => ({ value, text: OPTIMIZERS[value].label, help: OPTIMIZERS[value].help }))}
      chosen={useScopedRuns().map(({ settings }) => settings.optimizer)}
      onChoose={choose}
    />
  );
}

export function ScopePicker(): ReactNode {
  const scope = useStore((state) => state.scope);
  const runs = useStore((state) => state.settings.length);
  const each = Array.from({ length: runs }, (_, run) => ({
    value: run,
    text: <RunBadge run={run} />,
    label: `Run ${runLetter(run)}`,
    help: `Makes the settings below apply to run ${runLetter(run)} alone.`,
  }));
  return (
    runs > 1 && (
      <div className="scope">
        <Segmented<number | null>
          label="Settings apply to"
          choices={[{ value: null, text: 'All runs', help: 'Makes the settings below apply to every run.' }, ...each]}
          chosen={[scope]}
          onChoose={(scope) => setState({ scope })}
        />
      </div>
    )
  );
}
