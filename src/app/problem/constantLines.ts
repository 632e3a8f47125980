import { typedApart } from '../../experiment/numberText';
import type { Problem } from '../../problem/problem';
import { runLetter } from '../ui/format';

const texOf = (number: string): string =>
  number.replace(/e(.*)/, '{\\times}10^{$1}').replace(/^(-?)1\{\\times\}/, '$1');

/** A LaTeX line for each constant, given the problem of each run. Where the runs differ, it says which has what. */
export const constantLines = (problems: Problem[]): string[] =>
  problems[0].constants.map(({ tex }, k) => {
    const texts = typedApart(problems.map(({ constants }) => constants[k].value));
    const distinct = [...new Set(texts)];
    const runsWith = (text: string): string[] => texts.flatMap((own, run) => (own === text ? runLetter(run) : []));
    const values = distinct.map(
      (text) => texOf(text) + (distinct.length > 1 ? `\\text{ (${runsWith(text).join(', ')})}` : ''),
    );
    return `${tex} = ${values.join(',\\; ')}`;
  });
