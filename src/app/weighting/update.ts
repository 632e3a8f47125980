/** PW's next update, worked out from the points on show, so that the counts, ρ and α always agree. */
import type { TermPicture } from '../../worker/protocol';
import { count } from '../ui/format';

export interface Split {
  easy: number;
  hard: number;
  /** The hard points' share of the weight. */
  rho: number;
  /** ln((1 − ρ) / ρ), from the two sums, since either may be too small to survive a subtraction. */
  logOdds: number;
  /** How many points the term has: more than `easy + hard` if only a subset is on show. */
  total: number;
}

export function splitAt({ squaredResiduals, logWeights, count: total }: Omit<TermPicture, 'points'>, e: number): Split {
  const [easy, hard] = [0, 1].map(() => ({ points: 0, weight: 0 }));
  squaredResiduals.forEach((square, n) => {
    const side = square <= e ? easy : hard;
    side.points++;
    side.weight += Math.exp(logWeights?.[n] ?? 0);
  });
  const rho = hard.weight / (easy.weight + hard.weight);
  return { easy: easy.points, hard: hard.points, rho, logOdds: Math.log(easy.weight / hard.weight), total };
}

export const isSubset = ({ easy, hard, total }: Split): boolean => easy + hard < total;

export const alphaOf = ({ easy, hard, logOdds }: Split, q: number): number => (easy && hard && q ? q * logOdds : 0);

export function countsText(split: Split): string {
  const { easy, hard, total } = split;
  const among = isSubset(split) ? `, among ${count(easy + hard)} of the ${count(total)} points` : '';
  return `${count(easy)} easy and ${count(hard)} hard${among}.`;
}

export function outcomeText(split: Split, q: number): string {
  const { easy, hard, logOdds } = split;
  const stay = 'so the weights stay as they are.';
  if (q === 0) return `q is 0, ${stay}`;
  const all = easy ? 'easy' : 'hard';
  if (!easy || !hard) return isSubset(split) ? `Every point on show is ${all}.` : `Every point is ${all}, ${stay}`;
  if (logOdds === 0) return `ρ is 0.5, ${stay}`;
  return logOdds < 0
    ? 'Stage one: ρ is above 0.5, so the easy points gain weight.'
    : 'Stage two: ρ is below 0.5, so the hard points gain weight.';
}
