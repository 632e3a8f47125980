/** The `lessons` command: trains every step on several seeds, and fails unless every claim holds and every part acts. */
import { availableParallelism } from 'node:os';
import { greatest, max, range, sum } from 'd3-array';
import { checkClaims, configsFor } from '../lessons/check';
import { COURSE } from '../lessons/course';
import { idleParts } from '../lessons/effect';
import { readLesson, type Step } from '../lessons/lesson';
import type { Outcome } from '../sweep/trial';
import { Pool } from '../worker/sweep/pool';
import { readFile } from './files';
import { trialWorkersOn } from './trialWorkers';
import { columns, print } from './terminal';

/** Prints a line for each claim, with its figures on the seed where it came closest to failing. Returns how many fail. */
async function checkStep(step: Step, seeds: number): Promise<number> {
  const groups = range(seeds).flatMap((check) =>
    [step.first, step.tried].map((activity) => configsFor(activity, check)),
  );
  const all: Outcome[] = [];
  await new Pool(groups.flat()).run(
    trialWorkersOn('cpu', availableParallelism()),
    (index, outcome) => (all[index] = outcome),
  );
  const outcomes = groups.map(({ length }) => all.splice(0, length));
  const seconds = max(outcomes, (group) => sum(group, (outcome) => outcome.seconds)) ?? 0;
  print(`  ${step.title} (up to ${seconds.toFixed(1)} s of training)`);

  const checks = range(seeds).map((check) => checkClaims(step, outcomes[2 * check], outcomes[2 * check + 1]));
  const rows = step.claims.map(({ text }, k) => {
    const findings = checks.map((check) => check[k]);
    const held = findings.filter(({ holds }) => holds).length;
    const { lesser, greater: above } = greatest(findings, (finding) => finding.lesser / finding.greater) ?? findings[0];
    return [
      held === seeds ? '    holds' : '    FAILS',
      `${held} of ${seeds}`,
      text,
      `closest: ${lesser.toPrecision(3)} < ${above.toPrecision(3)}`,
    ];
  });
  if (rows.length > 0) print(columns(rows));
  return step.claims.filter((_, k) => checks.some((check) => !check[k].holds)).length;
}

export async function checkLessons(paths: string[], { seeds }: { seeds: number }): Promise<void> {
  const lessons =
    paths.length > 0 ? paths.map((path) => readFile(path, readLesson)) : Object.values(COURSE).map(readLesson);
  let [failures, idle] = [0, 0];
  for (const { title, steps } of lessons) {
    print(title);
    for (const step of steps) {
      failures += await checkStep(step, seeds);
      for (const text of idleParts(step)) {
        print(`    FAILS  ${text}`);
        idle++;
      }
    }
  }
  const claims = sum(lessons, ({ steps }) => sum(steps, (step) => step.claims.length));
  print(`${claims - failures} of ${claims} claims hold on all ${seeds} seeds.`);
  if (idle > 0) print(`${idle} ${idle === 1 ? 'part' : 'parts'} of the steps would do nothing.`);
  if (failures + idle > 0) process.exitCode = 1;
}
