import './settings.css';
import type { ReactNode } from 'react';
import type { SettingName } from '../../train/settings';
import { EditButtons } from '../problem/EditButtons';
import { ProblemPicker } from '../problem/ProblemPicker';
import { useStore } from '../state/store';
import { EnginePicker } from './EnginePicker';
import { SettingGroups } from './SettingGroups';
import { PresetPicker, ScopePicker } from './pickers';
import { SettingControl } from './SettingControl';

const ALWAYS_SHOWN: SettingName[] = [
  'method',
  'optimizer',
  'constants',
  'depth',
  'width',
  'points',
  'rate',
  'seed',
  'e',
  'q',
];

export function Sidebar(): ReactNode {
  const hidden = useStore((state) => state.hidden);
  const shows = (name: string): boolean => !hidden.includes(name);
  return (
    <aside className="sidebar" aria-label="Settings">
      <div className="group lead">
        {shows('problem') && <ProblemPicker />}
        {shows('problem') && <EditButtons />}
        {shows('preset') && <PresetPicker />}
      </div>
      <div className="group">
        <ScopePicker />
        {ALWAYS_SHOWN.map((name) => (
          <SettingControl key={name} name={name} />
        ))}
        <p className="caption">
          <span className="live" /> changes live; the others restart the runs.
        </p>
      </div>
      {shows('engine') && <EnginePicker />}
      <div className="group folds">
        <SettingGroups shown={ALWAYS_SHOWN} />
      </div>
    </aside>
  );
}
