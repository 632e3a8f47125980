import { forTerm } from '../../train/settings';

/** A list with a value for each term, in which only that of `term` has changed. */
export const withTerm = (list: number[], term: number, terms: number, value: number): number[] =>
  Array.from({ length: terms }, (_, other) => (other === term ? value : forTerm(list, other)));
