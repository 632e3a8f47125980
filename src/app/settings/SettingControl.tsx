import type { ReactNode } from 'react';
import { effectiveTerms, hasEffect } from '../../experiment/effect';
import { settingFromText } from '../../experiment/validate';
import { forTerm, type SettingName, SETTINGS } from '../../train/settings';
import { Constants } from '../problem/Constants';
import { useHidden } from '../shell/Part';
import { useStore } from '../state/store';
import { choiceName } from '../ui/format';
import { NumberControl } from './NumberControl';
import { OptimizerPicker } from './pickers';
import { SampleSource } from './SampleSource';
import { editScoped, useScopedRuns } from './scope';
import { stopsBetween } from './stops';
import { withTerm } from './terms';

/** Seeds have no size, so the slider steps through the first few. */
const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);

interface Props {
  name: SettingName;
  /** For a setting that has a value for each term: which one. The first that counts, if absent. */
  term?: number;
}

/** The control for one row of the table of settings; nothing where it would have no effect. */
export function SettingControl({ name, term }: Props): ReactNode {
  const { range, live, label } = SETTINGS[name];
  const help = `${SETTINGS[name].help} ${live ? 'It can change during a run.' : 'A change restarts the runs.'}`;
  const terms = useStore((state) => state.problem.terms);
  const scoped = useScopedRuns();
  const runs = scoped.filter((run) => hasEffect(name, run));
  const values = runs.map(({ settings }) => settings[name]);
  const set = (value: unknown): void => editScoped(() => ({ [name]: value }));
  if (useHidden(name)) return null;
  if (runs.length === 0) return name === 'labels' && <SampleSource runs={scoped} />;
  if (name === 'optimizer') return <OptimizerPicker />;

  switch (range.kind) {
    case 'integer':
    case 'number':
      return (
        <NumberControl
          {...{ label, help, live }}
          values={values as (number | null)[]}
          stops={name === 'seed' ? SEEDS : stopsBetween(range)}
          unset={range.unset}
          parse={(typed) => settingFromText(name, typed) as number | null}
          onChange={set}
        />
      );
    case 'terms': {
      const own = term ?? Math.min(...runs.flatMap((run) => effectiveTerms(name, run)));
      const termName = terms[own]?.name;
      const counting = runs.filter((run) => effectiveTerms(name, run).includes(own));
      const alone = term === undefined && terms.length > 1;
      return (
        counting.length > 0 && (
          <NumberControl
            live={live}
            label={term === undefined ? label : `${label}, ${termName}`}
            text={term === undefined ? label : termName}
            detail={alone ? termName : undefined}
            help={alone ? `${help} This sets it for “${termName}” alone.` : help}
            values={counting.map(({ settings }) => forTerm(settings[name] as number[], own))}
            stops={stopsBetween(range)}
            parse={(typed) => oneOf(settingFromText(name, typed) as number[], label)}
            onChange={(value) =>
              editScoped((settings) => ({
                [name]: withTerm(settings[name] as number[], own, terms.length, value ?? 0),
              }))
            }
          />
        )
      );
    }
    case 'choice':
      return (
        <label className="control" aria-description={help}>
          <span>{label}</span>
          <select
            value={new Set(values).size > 1 ? '' : String(values[0])}
            onChange={({ target }) => set(target.value)}
          >
            <option value="" disabled hidden>
              differs between runs
            </option>
            {range.choices.map((choice) => (
              <option key={choice} value={choice}>
                {choiceName(choice)}
              </option>
            ))}
          </select>
        </label>
      );
    case 'switch':
      return (
        <label className="switch" aria-description={help}>
          <input type="checkbox" checked={values.every(Boolean)} onChange={({ target }) => set(target.checked)} />
          <span className={live ? 'live' : ''}>{label}</span>
        </label>
      );
    case 'points':
      return (
        <>
          {runs.some((run) => hasEffect('labels', run)) && <SampleSource runs={runs} />}
          <p className="caption">Click on a field to add or remove a sample.</p>
        </>
      );
    case 'constants':
      return <Constants />;
  }
}

function oneOf(list: number[], label: string): number {
  if (list.length !== 1) throw new Error(`${label} takes one number here, with a decimal point, such as 0.5.`);
  return list[0];
}
