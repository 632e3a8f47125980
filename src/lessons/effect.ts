/** The parts of a step that would do nothing. The page leaves them out, and `lessons` fails them. */
import { hasEffect } from '../experiment/effect';
import { problemOf } from '../experiment/experiment';
import { writeLink } from '../formats/link';
import { fixedSettings } from '../sweep/fixed';
import { effective } from '../sweep/sweep';
import { identityOf } from '../sweep/sweepFile';
import { isAdversarial, isWeighted, type SettingName } from '../train/settings';
import type { Activity, Step } from './lesson';

/** Equal for activities that train the same runs. */
function runsKey(activity: Activity): string {
  if ('sweep' in activity) return String([identityOf(activity.sweep), activity.sweep.seeds, activity.engine]);
  const configs = activity.experiment.configs.map((config) => ({ ...config, settings: effective(config.settings) }));
  return writeLink({ ...activity.experiment, configs, preset: 'quick' });
}

export const hasChange = ({ first, tried }: Step): boolean => tried !== null && runsKey(tried) !== runsKey(first);

function acts(name: SettingName, activity: Activity): boolean {
  if ('sweep' in activity) return fixedSettings(activity.sweep).some(({ setting }) => setting === name);
  if (name === 'constants') return problemOf(activity.experiment).constants.length > 0;
  return activity.experiment.configs.some((config) => hasEffect(name, config));
}

const METHOD_VIEWS = [
  ['weighting', isWeighted],
  ['adversary', isAdversarial],
] as const;

/** A sentence for each. */
export function idleParts(step: Step): string[] {
  const activities = step.tried ? [step.first, step.tried] : [step.first];
  const controls = step.controls ?? [];
  const configs = activities.flatMap((activity) => ('experiment' in activity ? activity.experiment.configs : []));
  const idleControls = controls.filter((name) => !activities.some((activity) => acts(name, activity)));
  // Through these, the reader can bring other settings and views into play.
  const canChoose = controls.some(
    (name) => ['method', 'optimizer', 'weighting'].includes(name) && !idleControls.includes(name),
  );
  const idleKeys = (['watch', 'layers', 'overlays'] as const).filter((key) => step[key] && configs.length === 0);
  const idleViews = METHOD_VIEWS.filter(
    ([view, isShown]) =>
      step.watch?.includes(view) && configs.length > 0 && !configs.some(({ settings }) => isShown(settings)),
  );
  const unreached = [
    ...idleControls.map((name) => `The control "${name}" has no effect on this step's runs.`),
    ...idleViews.map(([view]) => `No run has a method that "${view}" shows.`),
  ];
  return [
    ...(step.tried && !hasChange(step) ? ['"try" changes nothing.'] : []),
    ...idleKeys.map((key) => `A sweep has no use for "${key}".`),
    ...(canChoose ? [] : unreached),
  ];
}
