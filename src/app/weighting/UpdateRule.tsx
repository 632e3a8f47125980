import type { ReactNode } from 'react';
import { forTerm } from '../../train/settings';
import { settingsShown } from '../compare/shown';
import { useStore } from '../state/store';
import { short } from '../ui/format';
import { Tex } from '../ui/Tex';
import { useLevel } from './level';
import { alphaOf, isSubset, outcomeText, splitAt } from './update';

const tex = String.raw;

const Line = ({ formula, children }: { formula: string; children: ReactNode }): ReactNode => (
  <li>
    <Tex>{formula}</Tex>
    <span>{children}</span>
  </li>
);

/** The four lines of PW, with the numbers that the points on show give. */
export function UpdateRule({ run, term }: { run: number; term: number }): ReactNode {
  const points = useStore((state) => state.frame?.runs[run]?.picture.terms[term]);
  const q = useStore((state) => forTerm(settingsShown(state, run).q, term));
  const level = useLevel(run, term);
  if (!points) return null;
  if (!points.logWeights) return <p>This term has no point weights.</p>;
  const split = splitAt(points, level);
  const alpha = alphaOf(split, q);
  const factor = (exponent: number): string => Math.exp(exponent).toFixed(5);
  const equals = isSubset(split) ? '≈' : '=';
  return (
    <>
      <ol>
        <Line formula={tex`\beta_n = +1 \text{ if } s_n \le e, \text{ else } {-1}`}>
          e = <b>{short(level)}</b>
        </Line>
        <Line formula={tex`\rho = \textstyle\sum_{\,n \,\in\, \mathrm{HL}} \omega_n`}>
          ρ {equals} <b>{split.rho.toFixed(4)}</b>
        </Line>
        <Line formula={tex`\alpha = q \ln\bigl((1 - \rho)/\rho\bigr)`}>
          q = <b>{short(q)}</b>, α {equals} <b>{short(alpha)}</b>
        </Line>
        <Line formula={tex`\omega_n \gets \omega_n \exp(-\alpha\beta_n), \text{ normalised}`}>
          EL × <b>{factor(-alpha)}</b>, HL × <b>{factor(alpha)}</b>
        </Line>
      </ol>
      <p>{outcomeText(split, q)}</p>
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
