/** The settings and constants that a sweep does not vary. Each goes by the name that it would have as an axis. */
import { hasEffect } from '../experiment/effect';
import { runProblem } from '../experiment/runProblem';
import { settingToText } from '../experiment/validate';
import { SETTING_NAMES, type SettingName, SETTINGS, type Settings } from '../train/settings';
import { constantAxis, settingsFor } from './axis';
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
  const own = configs.slice(sweep.against ? 1 : 0);
  const constants = runProblem(sweep.problem, own[0].settings).constants.map(({ name, value }): Fixed => {
    return { name: constantAxis(name), setting: 'constants', label: `Constant ${name}`, text: String(value) };
  });
  const settings = SETTING_NAMES.filter((name) => name !== 'constants' && name !== 'labelPoints').flatMap((name) => {
    const affected = (name === 'method' ? own : configs).filter((config) => hasEffect(name, config));
    const texts = [...new Set(affected.map((config) => settingToText(config.settings[name])))];
    const label = name === 'seed' ? 'First seed' : SETTINGS[name].label;
    return texts.length > 0 ? { name, setting: name, label, text: texts.length === 1 ? texts[0] : null } : [];
  });
  return [...constants, ...settings].filter(({ name }) => !sweep.axes.some((axis) => axis.name === name));
}

/** With `text` as the value of `name` in every cell. */
export function withFixed(sweep: Sweep, name: string, text: string): Sweep {
  const { base, given } = sweep;
  const changed: Partial<Settings> = settingsFor(name, text, given.constants ?? base.constants);
  return { ...sweep, given: { ...given, ...changed } };
}
