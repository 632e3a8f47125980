/** Names runs by what sets them apart. */
import { METHODS } from '../train/methods';
import { OPTIMIZERS } from '../train/optimizers/table';
import { appliesTo, type SettingName, type Settings, SETTINGS } from '../train/settings';
import { WEIGHTINGS } from '../train/weightings';
import { varying } from './experiment';
import { settingToText } from './validate';

const methodLabel = (settings: Settings): string =>
  METHODS[settings.method].label.replace(WEIGHTINGS.pw.label, WEIGHTINGS[settings.weighting].label);

function settingLabel(name: SettingName, settings: Settings): string {
  const { label, range } = SETTINGS[name];
  const value = settings[name];
  if (name === 'optimizer') return OPTIMIZERS[settings.optimizer].label;
  if (name === 'labelPoints') return settings.labelPoints ? `${settings.labelPoints.length} placed samples` : '';
  if (name === 'constants') return Object.keys(settings.constants).length > 0 ? settingToText(value) : '';
  if (range.kind === 'choice') return String(value);
  const text = range.kind === 'switch' ? (value ? 'on' : 'off') : settingToText(value);
  return `${label[0].toLowerCase()}${label.slice(1)} ${text}`;
}

/** A distinct name for each run, from the settings that differ between the runs on which they have an effect. */
export function runLabels(all: Settings[]): string[] {
  const telling = varying(all).filter(
    (name) =>
      name !== 'method' &&
      name !== 'weighting' &&
      varying(all.filter((settings) => appliesTo(name, settings))).includes(name),
  );
  const methodsDiffer = new Set(all.map(methodLabel)).size > 1;
  const labels = all.map((settings) => {
    const parts = telling.filter((name) => appliesTo(name, settings)).map((name) => settingLabel(name, settings));
    return [methodsDiffer && methodLabel(settings), ...parts].filter(Boolean).join(', ') || methodLabel(settings);
  });
  return labels.map((label, run) =>
    labels.indexOf(label) === labels.lastIndexOf(label) ? label : `${label} (${run + 1})`,
  );
}
