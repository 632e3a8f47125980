import type { ReactNode } from 'react';
import { appliesTo, SETTING_NAMES, type SettingName, SETTINGS } from '../../train/settings';
import { useStore } from '../state/store';
import { useScoped } from './scope';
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
  const scoped = useScoped();
  return Object.entries(TITLES).map(([group, title]) => {
    const names = SETTING_NAMES.filter(
      (name) =>
        SETTINGS[name].group === group &&
        (!shown.includes(name) || SETTINGS[name].range.kind === 'terms') &&
        scoped.some((settings) => appliesTo(name, settings)),
    );
    return (
      names.length > 0 && (
        <details key={group}>
          <summary>{title}</summary>
          {names.map((name) =>
            SETTINGS[name].range.kind === 'terms' ? (
              <ForEachTerm key={name} name={name} />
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
  const { label } = SETTINGS[name];
  return (
    <fieldset>
      <legend>{label}</legend>
      {terms.map((term, index) => (
        <SettingControl key={index} name={name} term={index} label={`${label}, ${term.name}`} text={term.name} />
      ))}
    </fieldset>
  );
}
