/** Says in words where a stored file departs from its schema, and what belongs there. */
import type { core } from 'zod/mini';
import { quote } from '../experiment/validate';

/** Lists whose entries people count, from 1. */
const ENTRIES: Record<string, string> = { steps: 'step', runs: 'run', changes: 'change', claims: 'claim' };

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of keys and values',
  record: 'a set of keys and values',
};

/** "Step 1, watch" for `steps.0.watch.0`. */
function placeOf(path: PropertyKey[]): string {
  const parts = path.flatMap((key, k) => {
    const next = path[k + 1];
    if (typeof key !== 'string') return [];
    return typeof next === 'number' && Object.hasOwn(ENTRIES, key) ? `${ENTRIES[key]} ${next + 1}` : key;
  });
  return parts.join(', ').replace(/^./, (letter) => letter.toUpperCase());
}

function shown(value: unknown): string {
  if (value === null) return 'an empty value';
  if (typeof value === 'object') return Array.isArray(value) ? TYPES.array : TYPES.object;
  return typeof value === 'string' ? quote(value) : String(value);
}

function complaint(issue: core.$ZodIssue): string {
  switch (issue.code) {
    case 'unrecognized_keys':
      return `: ${quote(issue.keys[0])} is not a known key`;
    case 'invalid_value': {
      const wrong = issue.input === undefined ? ' is missing. It must be' : `: ${shown(issue.input)} is not`;
      return `${wrong} one of ${issue.values.join(', ')}`;
    }
    case 'invalid_type':
      if (issue.input === undefined) return ' is missing';
      return `: expected ${TYPES[issue.expected] ?? issue.expected}, but found ${shown(issue.input)}`;
    case 'too_small':
      return issue.origin === 'array' ? ' is empty' : `: ${shown(issue.input)} is too small`;
    case 'too_big':
      return `: ${shown(issue.input)} is too large`;
    default:
      return issue.code === 'custom' ? ': its parts do not fit together' : `: ${shown(issue.input)} cannot stand here`;
  }
}

export const issueText = (issue: core.$ZodIssue): string => `${placeOf(issue.path) || 'The file'}${complaint(issue)}.`;
