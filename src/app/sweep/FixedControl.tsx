import type { ReactNode } from 'react';
import type { Fixed } from '../../sweep/fixed';
import { type Optimizer, OPTIMIZERS } from '../../train/optimizers/table';
import { SETTINGS } from '../../train/settings';
import { choiceName } from '../ui/format';

interface Props {
  fixed: Fixed;
  /** What has been typed over its value. */
  typed?: string;
  onChange: (text: string) => void;
}

function choiceText(setting: Fixed['setting'], choice: string): string {
  if (SETTINGS[setting].range.kind === 'switch') return choice === 'true' ? 'on' : 'off';
  return setting === 'optimizer' ? OPTIMIZERS[choice as Optimizer].label : choiceName(choice);
}

/** For one setting or constant that a sweep does not vary. */
export function FixedControl({ fixed: { setting, label, text }, typed, onChange }: Props): ReactNode {
  const { range, help } = SETTINGS[setting];
  const choices = range.kind === 'choice' ? range.choices : range.kind === 'switch' ? ['true', 'false'] : null;
  const value = typed ?? text ?? '';
  return (
    <label aria-description={help}>
      <span className="caption">{label}</span>
      {choices ? (
        <select value={value} onChange={({ target }) => onChange(target.value)}>
          {choices.map((choice) => (
            <option key={choice} value={choice}>
              {choiceText(setting, choice)}
            </option>
          ))}
        </select>
      ) : (
        <input
          type="text"
          spellCheck={false}
          placeholder={text ?? 'suits each cell'}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </label>
  );
}
