import { type ReactNode, useMemo } from 'react';
import { parseProblem } from '../../problem/parse';
import type { Problem } from '../../problem/problem';
import { settingFromText } from '../../experiment/validate';
import { SETTINGS } from '../../train/settings';
import { NumberControl } from '../settings/NumberControl';
import { useScoped } from '../settings/scope';
import { stopsBetween } from '../settings/stops';
import { edit } from '../state/edit';
import { useStore } from '../state/store';
import { Tex } from '../ui/Tex';

interface Props {
  constant: Problem['constants'][number];
  values: number[];
  help: string;
  onChange: (value: number) => void;
}

/** Its slider spans a factor of about 30 either way from the constant's own value. */
export function ConstantControl({ constant: { name, tex, value }, values, help, onChange }: Props): ReactNode {
  const size = Math.abs(value) || 1;
  const stops = stopsBetween({ kind: 'number', min: size / 30, max: size * 30, log: true });
  return (
    <NumberControl
      {...{ values, help }}
      label={`Constant ${name}`}
      text={
        <>
          Constant <Tex>{tex}</Tex>
        </>
      }
      stops={[value, ...stops.map((stop) => stop * (Math.sign(value) || 1))].sort((a, b) => a - b)}
      parse={(typed) => (settingFromText('constants', `${name}=${typed}`) as Record<string, number>)[name]}
      onChange={(chosen) => onChange(chosen ?? value)}
    />
  );
}

/** A control for each constant of the equation that is running. */
export function Constants(): ReactNode {
  const text = useStore((state) => state.experiment.configs[0].problem);
  const written = useMemo(() => parseProblem(text).constants, [text]);
  const scoped = useScoped();
  return written.map((constant) => {
    const { name, value } = constant;
    return (
      <ConstantControl
        key={name}
        constant={constant}
        help={`${SETTINGS.constants.help} A change restarts the runs.`}
        values={scoped.map(({ constants }) => (Object.hasOwn(constants, name) ? constants[name] : value))}
        onChange={(chosen) => edit(({ constants }) => ({ constants: { ...constants, [name]: chosen } }))}
      />
    );
  });
}
