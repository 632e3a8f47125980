/** Every finished run, a line of JSON each, so that the work can stop and go on. A run is known by its link. */
import { appendFileSync, readFileSync } from 'node:fs';
import { writeContents } from '../src/formats/link';
import { cellsOf, effective, type Finished, configOf, type Sweep, type Trial, trialsOf } from '../src/sweep/sweep';
import type { Outcome } from '../src/sweep/trial';
import type { TrialWorkers } from '../src/worker/sweep/pool';
import { SweepRunner } from '../src/worker/sweep/runner';

export const RUN_LOG = 'evidence/runs.jsonl';

/** Seconds are left out, since they depend on what else the machine does. */
// prettier-ignore
const KEPT = ['link', 'engine', 'iterations', 'stop', 'loss', 'nrmse', 'nrmseByField', 'h', 'maxError', 'maxResidual', 'fluctuation'];

function linkOf(sweep: Sweep, { cell, seed }: Trial): string {
  const shared = effective(configOf(sweep, cellsOf(sweep)[cell], seed).settings);
  const runs = [{ settings: {}, changes: [] }];
  return writeContents({ problem: sweep.problem, preset: sweep.preset, shared, runs, engine: 'auto' });
}

const rounded = (_: string, value: unknown): unknown =>
  typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(5)) : value;

export class RunLog {
  private readonly outcomes = new Map<string, Outcome>();

  constructor(private readonly workers: TrialWorkers) {
    for (const line of readFileSync(RUN_LOG, 'utf8').split('\n').filter(Boolean)) this.note(line);
  }

  private note(line: string): void {
    const { link, ...outcome } = JSON.parse(line) as Outcome & { link: string };
    this.outcomes.set(link, outcome);
  }

  finished(sweep: Sweep): Finished[] {
    return trialsOf(sweep).flatMap((trial) => {
      const outcome = this.outcomes.get(linkOf(sweep, trial));
      return outcome ? [{ ...trial, outcome }] : [];
    });
  }

  /** Does the runs that are missing. */
  async complete(sweep: Sweep): Promise<Finished[]> {
    const [wanted, finished] = [trialsOf(sweep), this.finished(sweep)];
    if (finished.length === wanted.length) return finished;
    await new SweepRunner(sweep, wanted, finished).run(this.workers, ([run]) => {
      const kept = JSON.stringify({ link: linkOf(sweep, run), ...run.outcome }, KEPT);
      const line = JSON.stringify(JSON.parse(kept), rounded);
      appendFileSync(RUN_LOG, `${line}\n`);
      this.note(line);
      console.error(`${run.outcome.problem}, ${run.outcome.method}, seed ${run.outcome.seed}`);
    });
    return this.finished(sweep);
  }
}
