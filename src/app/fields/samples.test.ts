import { expect, test } from 'vitest';
import { NAMED_PROBLEMS } from '../../problem/builtin';
import { parseProblem } from '../../problem/parse';
import { openingView } from '../state/slice';
import { sampleMarks } from './samples';

test('the marks of a long file that is in order of time cover all of it', () => {
  const problem = parseProblem(NAMED_PROBLEMS.logistic);
  const times = Float64Array.from({ length: 2000 }, (_, row) => row / 2000);
  const labelled = { points: { count: times.length, coordinates: [times] }, values: [times] };
  const marks = sampleMarks(problem, { labelled, view: openingView(problem) });
  expect(marks).toHaveLength(400);
  expect(marks.at(-1)?.x).toBeGreaterThan(0.99);
});
