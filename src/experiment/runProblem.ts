import QuickLRU from 'quick-lru';
import { parseProblem } from '../problem/parse';
import type { Problem } from '../problem/problem';
import type { Settings } from '../train/settings';

const parsed = new QuickLRU<string, Problem>({ maxSize: 16 });

/** The problem at one run's constants, which can also move its domain. Equal arguments give the same object. */
export function runProblem(text: string, { constants }: Pick<Settings, 'constants'>): Problem {
  const key = JSON.stringify(constants) + text;
  const problem = parsed.get(key) ?? parseProblem(text, constants);
  parsed.set(key, problem);
  return problem;
}
