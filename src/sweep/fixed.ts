/** The settings and constants that a sweep does not vary. Each goes by the name that it would have as an axis. */
import { hasEffect } from '../experiment/effect';
import { typed } from '../experiment/numberText';
import { presetSettings } from '../experiment/presets';
import { runProblem } from '../experiment/runProblem';
import { settingToText } from '../experiment/validate';
import { builtinName } from '../problem/builtin';
import { SETTING_NAMES, type SettingName, SETTINGS } from '../train/settings';
import { constantAxis, constantOf, settingsFor } from './axis';
import { cellsOf, configOf, type Sweep } from './sweep';

export interface Fixed {
  name: string;
  setting: SettingName;
  label: string;
  /** Null where cells differ, as the rate does that comes with each optimiser. */
  text: string | null;
}

/** Those that have an effect on some cell. */
export function fixedSettings(sweep: Sweep): Fixed[] {
  const configs = cellsOf(sweep).map((cell) => configOf(sweep, cell, 0));
  const effects = configs.map((config) => SETTING_NAMES.filter((name) => hasEffect(name, config)));
  const first = sweep.against ? 1 : 0;
  const constants = runProblem(sweep.problem, configs[first].settings).constants.map(({ name, value }): Fixed => {
    return { name: constantAxis(name), setting: 'constants', label: `Constant ${name}`, text: typed(value, 6) };
  });
  const settings = SETTING_NAMES.filter((name) => name !== 'constants' && name !== 'labelPoints').flatMap((name) => {
    const affected = configs.filter((_, cell) => effects[cell].includes(name) && (name !== 'method' || cell >= first));
    const texts = [...new Set(affected.map((config) => settingToText(config.settings[name])))];
    const label = name === 'seed' ? 'First seed' : SETTINGS[name].label;
    return texts.length > 0 ? { name, setting: name, label, text: texts.length === 1 ? texts[0] : null } : [];
  });
  return [...constants, ...settings].filter(({ name }) => !sweep.axes.some((axis) => axis.name === name));
}

/** With these values in every cell, as they were typed. */
export const withFixed = (sweep: Sweep, texts: Record<string, string>): Sweep => ({
  ...sweep,
  given: Object.entries(texts).reduce(
    (given, [name, text]) => ({ ...given, ...settingsFor(name, text, given.constants ?? sweep.base.constants) }),
    sweep.given,
  ),
});

/** "Quick preset, optimizer soap, width 12, cooling.csv": what tells two sweeps of the same axes apart. */
export function settingsText(sweep: Sweep): string {
  const { problem, data, reference } = sweep;
  const preset = sweep.preset === 'paper' && !builtinName(problem) ? 'quick' : sweep.preset;
  const usual = presetSettings(problem, preset);
  const written = new Map(
    runProblem(problem, usual).constants.map(({ name, value }) => [constantAxis(name), typed(value, 6)]),
  );
  const isNamed = ({ name, setting, text }: Fixed): boolean =>
    text !== null && (name === 'optimizer' || text !== (written.get(name) ?? settingToText(usual[setting])));
  return [
    `${preset[0].toUpperCase()}${preset.slice(1)} preset`,
    ...fixedSettings(sweep)
      .filter(isNamed)
      .map(({ name, text }) => `${constantOf(name) ?? name} ${text}`),
    ...(data ? [`samples from ${data.file ?? 'a file'}`] : []),
    ...(reference ? [`reference from ${reference.file ?? 'a file'}`] : []),
  ].join(', ');
}
