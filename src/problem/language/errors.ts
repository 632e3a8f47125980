/** How the language refuses a text: at a position, with a hint where one can be guessed, and within stated limits. */
import { distance } from 'fastest-levenshtein';
import { InputError } from '../problem';

/** Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

export class ParseError extends InputError {
  readonly line: number;
  readonly column: number;

  constructor(
    { line, column }: Position,
    readonly reason: string,
  ) {
    super(`Line ${line}, column ${column}: ${reason}`);
    this.line = line;
    this.column = column;
  }
}

export function fail(at: Position, reason: string): never {
  throw new ParseError(at, reason);
}

export const LIMITS = {
  characters: 20_000,
  'characters in a name': 40,
  'characters in the title': 200,
  'levels of nesting': 64,
  coordinates: 32,
  unknowns: 16,
  'constants to find': 16,
  outputs: 16,
  terms: 64,
  'components in a term': 32,
  shapes: 64,
  'corners of polygons and boxes': 256,
  'operations in an expression': 5_000,
  'operations in all': 100_000,
};

export const MAX_ORDER = 4;

export function checkLimit(at: Position, what: keyof typeof LIMITS, count: number): void {
  if (count > LIMITS[what]) fail(at, `A problem can have at most ${LIMITS[what].toLocaleString('en')} ${what}.`);
}

/** " Did you mean …?" if a candidate is a slip of the finger away from `word`, and nothing otherwise. */
export function suggest(word: string, candidates: Iterable<string>): string {
  const slips = (candidate: string): number => distance(word.toLowerCase(), candidate.toLowerCase());
  const [best] = [...candidates].sort((a, b) => slips(a) - slips(b));
  return best !== undefined && slips(best) <= Math.min(2, Math.floor(word.length / 2)) ? ` Did you mean ${best}?` : '';
}
