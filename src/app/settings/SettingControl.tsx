import type { ReactNode } from 'react';
import { settingFromText } from '../../experiment/validate';
import { appliesTo, forTerm, type SettingName, SETTINGS } from '../../train/settings';
import { useHidden } from '../shell/Part';
import { edit } from '../state/edit';
import { useStore } from '../state/store';
import { Button } from '../ui/Button';
import { choiceName } from '../ui/format';
import { NumberControl } from './NumberControl';
import { useScoped } from './scope';
import { stopsBetween } from './stops';
import { withTerm } from './terms';

/** Seeds have no size, so the slider steps through the first few. */
const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);

interface Props {
  name: SettingName;
  /** For a setting that has a value for each term: which one. */
  term?: number;
  /** Replaces the table's label. */
  label?: string;
  text?: string;
}

/** The control for one row of the table of settings; nothing where it would have no effect. */
export function SettingControl({ name, term = 0, label = SETTINGS[name].label, text }: Props): ReactNode {
  const { range, live } = SETTINGS[name];
  const help = `${SETTINGS[name].help} ${live ? 'It can change during a run.' : 'A change restarts the runs.'}`;
  const terms = useStore((state) => state.problem.terms.length);
  const values = useScoped()
    .filter((settings) => appliesTo(name, settings))
    .map((settings) => settings[name]);
  const set = (value: unknown): void => edit(() => ({ [name]: value }));
  if (useHidden(name) || values.length === 0) return null;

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
    case 'terms':
      return (
        <NumberControl
          {...{ label, text, help, live }}
          values={(values as number[][]).map((list) => forTerm(list, term))}
          stops={stopsBetween(range)}
          parse={(typed) => oneOf(settingFromText(name, typed) as number[], label)}
          onChange={(value) =>
            edit((settings) => ({ [name]: withTerm(settings[name] as number[], term, terms, value ?? 0) }))
          }
        />
      );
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
      return values.some(Boolean) ? (
        <Button help="Forgets the samples that you placed, and draws them at random again." onClick={() => set(null)}>
          Draw the samples at random
        </Button>
      ) : (
        <p className="caption">Click on a field to add or remove a sample.</p>
      );
    case 'constants':
      return null; // They stand beside the problem.
  }
}

function oneOf(list: number[], label: string): number {
  if (list.length !== 1) throw new Error(`${label} takes one number here, with a decimal point, such as 0.5.`);
  return list[0];
}
