/**
 * A change that needs other programs starts a stage. The run keeps its function, constants, points and point weights,
 * and the optimiser starts afresh. A checkpoint at that very iteration belongs to the new stage.
 */
import { InputError } from '../problem/problem';
import type { SettingName } from './settings';
import { type RunConfig, settingsAt } from './state';

export const STAGE_SETTINGS: readonly SettingName[] = ['optimizer', 'width'];

/** The iterations at which the stages start, in order. */
const startsOf = ({ changes }: RunConfig): number[] => [
  0,
  ...changes.filter(({ setting }) => STAGE_SETTINGS.includes(setting)).map(({ iteration }) => iteration),
];

export const stageStart = (config: RunConfig, iteration: number): number =>
  startsOf(config).findLast((start) => start <= iteration) ?? 0;

export const stageEnd = (config: RunConfig, iteration: number): number =>
  startsOf(config).find((start) => start > iteration) ?? Infinity;

/** The config to build programs and networks from, once that many iterations are done. */
export function stageAt(config: RunConfig, iteration: number): RunConfig {
  const now = settingsAt(config, iteration);
  const own = Object.fromEntries(STAGE_SETTINGS.map((name) => [name, now[name]]));
  return { ...config, settings: { ...config.settings, ...own } };
}

/** Throws an InputError if one cannot follow another. */
export function stagesOf(config: RunConfig): RunConfig[] {
  const stages = [...new Set(startsOf(config))].map((start) => stageAt(config, start));
  if (stages.some(({ settings }, k) => k > 0 && settings.width < stages[k - 1].settings.width))
    throw new InputError('The width cannot change to a smaller one during a run.');
  return stages;
}
