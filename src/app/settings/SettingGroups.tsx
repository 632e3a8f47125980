import type { ReactNode } from 'react';
import { hasEffect } from '../../experiment/effect';
import { SETTING_NAMES, type SettingName, SETTINGS } from '../../train/settings';
import { useHidden } from '../shell/Part';
import { useStore } from '../state/store';
import { useScopedRuns } from './scope';
import { SettingControl } from './SettingControl';

const TITLES = {
  network: 'Network',
  points: 'Points',
  optimiser: 'Decay and term weights',
  weighting: 'Point weights',
  labels: 'Labelled samples',
  adversary: 'Discriminator',
  stopping: 'Stopping',
};

/** Every setting but those in `shown`, folded away by group. */
export function SettingGroups({ shown }: { shown: SettingName[] }): ReactNode {
  const scoped = useScopedRuns();
  return Object.entries(TITLES).map(([group, title]) => {
    const names = SETTING_NAMES.filter(
      (name) => SETTINGS[name].group === group && (!shown.includes(name) || SETTINGS[name].range.kind === 'terms'),
    );
    return (
      names.some((name) => scoped.some((run) => hasEffect(name, run))) && (
        <details key={group}>
          <summary>{title}</summary>
          {names.map((name) =>
            SETTINGS[name].range.kind === 'terms' ? (
              scoped.some((run) => hasEffect(name, run)) && <ForEachTerm key={name} name={name} />
            ) : (
              <SettingControl key={name} name={name} />
            ),
          )}
        </details>
      )
    );
  });
}

function ForEachTerm({ name }: { name: SettingName }): ReactNode {
  const terms = useStore((state) => state.problem.terms);
  if (useHidden(name)) return null;
  return (
    <fieldset>
      <legend>{SETTINGS[name].label}</legend>
      {terms.map((_, term) => (
        <SettingControl key={term} {...{ name, term }} />
      ))}
    </fieldset>
  );
}
