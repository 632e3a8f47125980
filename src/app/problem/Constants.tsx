import type { ReactNode } from 'react';
import { runProblem } from '../../experiment/runProblem';
import type { Problem } from '../../problem/problem';
import { settingFromText } from '../../experiment/validate';
import { SETTINGS } from '../../train/settings';
import { NumberControl } from '../settings/NumberControl';
import { editScoped, useScopedRuns } from '../settings/scope';
import { stopsAround } from '../settings/stops';
import { Tex } from '../ui/Tex';

interface Props {
  constant: Problem['constants'][number];
  values: number[];
  help: string;
  onChange: (value: number) => void;
}

export function ConstantControl({ constant: { name, tex, value }, values, help, onChange }: Props): ReactNode {
  return (
    <NumberControl
      {...{ values, help }}
      label={`Constant ${name}`}
      text={
        <>
          Constant <Tex>{tex}</Tex>
        </>
      }
      stops={stopsAround(value)}
      parse={(typed) => (settingFromText('constants', `${name}=${typed}`) as Record<string, number>)[name]}
      onChange={(chosen) => onChange(chosen ?? value)}
    />
  );
}

/** A control for each constant of the equation that is running. */
export function Constants(): ReactNode {
  const runs = useScopedRuns();
  return runProblem(runs[0].problem, { constants: {} }).constants.map((constant, k) => (
    <ConstantControl
      key={constant.name}
      constant={constant}
      help={`${SETTINGS.constants.help} A change restarts the runs.`}
      values={runs.map(({ problem, settings }) => runProblem(problem, settings).constants[k].value)}
      onChange={(chosen) => editScoped(({ constants }) => ({ constants: { ...constants, [constant.name]: chosen } }))}
    />
  ));
}
