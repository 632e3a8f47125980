import { type ReactNode, useMemo } from 'react';
import { parseProblem } from '../../problem/parse';
import { settingFromText } from '../../study/validate';
import { SETTINGS } from '../../train/settings';
import { NumberControl } from '../settings/NumberControl';
import { useScoped } from '../settings/scope';
import { stopsBetween } from '../settings/stops';
import { edit } from '../state/edit';
import { useStore } from '../state/store';
import { Tex } from '../ui/Tex';

/** A control for each constant of the equation. Its slider spans a factor of about 30 either way from the text's value. */
export function Constants(): ReactNode {
  const text = useStore((state) => state.plan.recipes[0].problem);
  const written = useMemo(() => parseProblem(text).constants, [text]);
  const scoped = useScoped();
  return written.map(({ name, tex, value }) => {
    const size = Math.abs(value) || 1;
    const stops = stopsBetween({ kind: 'number', min: size / 30, max: size * 30, log: true });
    return (
      <NumberControl
        key={name}
        label={`Constant ${name}`}
        text={
          <>
            Constant <Tex>{tex}</Tex>
          </>
        }
        help={`${SETTINGS.constants.help} A change restarts the runs.`}
        values={scoped.map(({ constants }) => (Object.hasOwn(constants, name) ? constants[name] : value))}
        stops={[value, ...stops.map((stop) => stop * (Math.sign(value) || 1))].sort((a, b) => a - b)}
        parse={(typed) => (settingFromText('constants', `${name}=${typed}`) as Record<string, number>)[name]}
        onChange={(chosen) => edit(({ constants }) => ({ constants: { ...constants, [name]: chosen ?? value } }))}
      />
    );
  });
}
