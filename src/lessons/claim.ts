/** What a lesson says will happen, as an inequality that can be checked: `try.A.nrmse > 10 * A.nrmse`. */
import { max, median, min } from 'd3-array';
import { InputError } from '../problem/problem';
import type { Row } from '../sweep/report';
import { type Measure, MEASURES, medianOf } from '../sweep/statistics';
import { numberFrom, quote } from '../experiment/validate';

/** The runs behind a letter: one run of an experiment, or a cell of a sweep. */
export type LetterRuns = Pick<Row, 'runs' | 'comparison'>;

export interface Side {
  factor: number;
  /** Absent in a plain number. */
  figure?: { tried: boolean; letter: number; name: string };
}

export interface Claim {
  text: string;
  lesser: Side;
  greater: Side;
}

const errors = ({ runs }: LetterRuns): (number | null)[] => runs.map(({ outcome }) => outcome.nrmse);

const FIGURES: Record<string, (named: LetterRuns) => number | null | undefined> = {
  ...Object.fromEntries(
    Object.keys(MEASURES).map((name) => [name, ({ runs }: LetterRuns) => medianOf(runs, name as Measure)]),
  ),
  rho: ({ runs }) => median(runs, ({ outcome }) => outcome.rho),
  spread: (named) => (max(errors(named), Number) ?? NaN) / (min(errors(named), Number) ?? NaN),
  low: ({ comparison }) => comparison('nrmse')?.interval?.[0],
  high: ({ comparison }) => comparison('nrmse')?.interval?.[1],
};

function readSide(text: string, claim: string): Side {
  if (Number.isFinite(numberFrom(text))) return { factor: numberFrom(text) };
  const [, factor = '1', tried, letter, name] = /^(?:([^*]+)\*\s*)?(try\.)?([A-Z])\.(\S+)$/.exec(text.trim()) ?? [];
  if (!name || !Number.isFinite(numberFrom(factor)))
    throw new InputError(`The claim ${quote(claim)} must compare two of 0.01, A.nrmse or 2 * try.B.loss with < or >.`);
  if (!Object.hasOwn(FIGURES, name) && !name.startsWith('found.'))
    throw new InputError(
      `A claim cannot use ${quote(name)}. It has ${Object.keys(FIGURES).join(', ')} and found.NAME.`,
    );
  return { factor: numberFrom(factor), figure: { tried: Boolean(tried), letter: letter.charCodeAt(0) - 65, name } };
}

export function readClaim(text: string): Claim {
  const [, left = '', sign, right = ''] = /^([^<>]*)([<>])([^<>]*)$/.exec(text) ?? [];
  const [a, b] = [left, right].map((side) => readSide(side, text));
  return sign === '<' ? { text, lesser: a, greater: b } : { text, lesser: b, greater: a };
}

/** NaN where the figure does not exist, so that the claim fails. */
export function valueOf({ factor, figure }: Side, first: LetterRuns[], tried: LetterRuns[]): number {
  if (!figure) return factor;
  const named = (figure.tried ? tried : first)[figure.letter];
  const constant = figure.name.slice('found.'.length);
  const value = Object.hasOwn(FIGURES, figure.name)
    ? FIGURES[figure.name](named)
    : median(named.runs, ({ outcome }) => outcome.found[constant]);
  return factor * (value ?? NaN);
}
