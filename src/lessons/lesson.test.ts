import { readFileSync } from 'node:fs';
import katex from 'katex';
import { expect, test } from 'vitest';
import { InputError } from '../problem/problem';
import { checkClaims, configsFor } from './check';
import { COURSE } from './course';
import { readLesson } from './lesson';

const KEPT = readFileSync('test/released/0.1.0/lesson.yaml', 'utf8');

test.each(Object.keys(COURSE))(
  'every step of "%s" has mathematics, a question and claims about both of its outcomes',
  (name) => {
    for (const { text, predict, answer, tried, first, claims } of readLesson(COURSE[name]).steps) {
      const formulas = [...`${text} ${predict} ${answer}`.matchAll(/\$\$?([^$]+)\$\$?/g)];
      expect(formulas.length).toBeGreaterThan(0);
      for (const [, tex] of formulas) expect(katex.renderToString(tex)).toContain('katex');
      expect([predict, answer, tried].every(Boolean)).toBe(true);
      expect(tried).not.toEqual(first);
      const about = claims.flatMap(({ lesser, greater }) => [lesser.figure?.tried, greater.figure?.tried]);
      expect(about).toEqual(expect.arrayContaining([true, false]));
    }
  },
);

test('a lesson of version 1 opens whole, however it was saved', () => {
  const lesson = readLesson(KEPT);
  const [runs, sweep] = lesson.steps;
  expect(runs).toMatchObject({
    watch: ['fields', 'curves'],
    controls: ['width'],
    first: { experiment: { configs: [{ settings: { steps: 1 } }] } },
  });
  expect(runs.tried.experiment.configs[0]).toMatchObject({
    problem: expect.stringContaining('title Decay'),
    settings: { steps: 20, width: 6 },
  });
  expect(sweep.first.sweep.axes).toEqual([{ name: 'method', values: ['pinn', 'pinn+pw'] }]);
  expect(readLesson(`\ufeff${KEPT.replaceAll('\n', '\r\n')}`)).toEqual(lesson);
});

test('claims are checked on the runs that they name, on other seeds for each check', () => {
  const [step] = readLesson(KEPT).steps;
  const holds = (first, tried) =>
    checkClaims(step, [{ nrmse: first }], [{ nrmse: tried }]).map((finding) => finding.holds);
  expect([holds(1, 0.01), holds(1, 0.2), holds(null, null)]).toEqual([[true], [false], [false]]);
  expect([0, 1].map((check) => configsFor(step.first, check)[0].settings.seed)).toEqual([0, 1000]);
});

test.each([
  ['version: 1', 'version: 2', 'newer release'],
  ['format: pinn-playground lesson', '', 'needs "format"'],
  ['    watch:', '    wacth:', 'Step 1: "wacth" is not a known key'],
  ['[fields, curves]', '[fields, curve]', 'Step 1, watch: "curve" is not one of equation, fields, curves'],
  ['title: Two steps', 'title: Two: steps', /not valid YAML.*line 3/],
  ['width=6', 'width=0', /^Step 1: .*"width" must be/],
  ['0.1 * A.nrmse', '0.1 * B.nrmse', 'a run that the step does not have'],
  ['0.1 * A.nrmse', 'A.constructor', 'cannot use "constructor"'],
  ['< 0.1 * A.nrmse', 'is small', 'must compare two of'],
])('%s → %s is refused', (from, to, cause) => {
  expect(() => readLesson(KEPT.replace(from, to))).toThrow(InputError);
  expect(() => readLesson(KEPT.replace(from, to))).toThrow(cause);
});
