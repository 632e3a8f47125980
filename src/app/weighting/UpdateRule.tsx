import type { ReactNode } from 'react';
import { forTerm } from '../../train/settings';
import { useStore } from '../state/store';
import { short } from '../ui/format';
import { Tex } from '../ui/Tex';
import { settingsShown, useLevel } from './level';

const tex = String.raw;

const Line = ({ formula, children }: { formula: string; children: ReactNode }): ReactNode => (
  <li>
    <Tex>{formula}</Tex>
    <span>{children}</span>
  </li>
);

/** The four lines of PW, with the numbers of the iteration on show. */
export function UpdateRule({ run, term }: { run: number; term: number }): ReactNode {
  const rho = useStore((state) => state.frame?.runs[run]?.picture.rho[term] ?? NaN);
  const q = useStore((state) => forTerm(settingsShown(state, run)?.q ?? [0], term));
  const level = useLevel(run, term);
  const mixed = rho > 0 && rho < 1;
  const alpha = mixed ? q * Math.log((1 - rho) / rho) : Number.isNaN(rho) ? NaN : 0;
  const factor = (exponent: number): string => (Number.isNaN(exponent) ? '–' : Math.exp(exponent).toFixed(5));
  const verdict = Number.isNaN(rho)
    ? 'No iteration has run yet.'
    : !mixed
      ? `Every point is ${rho > 0.5 ? 'hard' : 'easy'}, so the weights stay as they are.`
      : rho > 0.5
        ? 'Stage one: ρ is above 0.5, so the easy points gain weight.'
        : 'Stage two: ρ is below 0.5, so the hard points gain weight.';
  return (
    <>
      <ol>
        <Line formula={tex`\beta_n = +1 \text{ if } s_n \le e, \text{ else } {-1}`}>
          e = <b>{short(level)}</b>
        </Line>
        <Line formula={tex`\rho = \textstyle\sum_{\,n \,\in\, \mathrm{HL}} \omega_n`}>
          ρ = <b>{Number.isNaN(rho) ? '–' : rho.toFixed(4)}</b>
        </Line>
        <Line formula={tex`\alpha = q \ln\bigl((1 - \rho)/\rho\bigr)`}>
          q = <b>{short(q)}</b>, α = <b>{short(alpha)}</b>
        </Line>
        <Line formula={tex`\omega_n \gets \omega_n \exp(-\alpha\beta_n), \text{ normalised}`}>
          EL × <b>{factor(-alpha)}</b>, HL × <b>{factor(alpha)}</b>
        </Line>
      </ol>
      <p>{verdict}</p>
    </>
  );
}

export const AttentionRule = (): ReactNode => (
  <ol>
    <Line formula={tex`a_n \gets 0.999\,a_n + 0.001\,|r_n| / \max|r|`}>before each step, from a = 0</Line>
    <Line formula={tex`L = \operatorname{mean}\,(a_n r_n)^2`}>the loss that is minimised</Line>
    <Line formula={tex`\omega_n = a_n^2 / \textstyle\sum a^2`}>as drawn in the heatmap</Line>
  </ol>
);
