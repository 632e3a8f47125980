/** The `sweep` command. All input is checked before the first run, and each run is kept as it finishes. */
import { resolve } from 'node:path';
import { InputError } from '../../problem/problem';
import { durationText, reported, sweepCsv } from '../../sweep/report';
import { cellsOf, type Finished, trialKey, trialsOf, whySweepUnscored } from '../../sweep/sweep';
import type { TrialWorkers } from '../../worker/sweep/pool';
import { SweepRunner } from '../../worker/sweep/runner';
import { checkWritable, isSameFile } from '../files';
import { trialWorkersOn } from '../trialWorkers';
import type { SweepFlags } from '../options';
import { writeFiles } from '../output';
import { onSignal, print, progressBar, statusAfter, warn } from '../terminal';
import { cachedCheckpoints } from './cache';
import { Journal } from './journal';
import { requestedSweep } from './request';
import { lineOf, tableOf } from './table';

/** Resolves to the signal that ended the sweep early, if one did. */
async function drive(
  runner: SweepRunner,
  workers: TrialWorkers,
  onFinish: (runs: Finished[]) => void,
  tally: () => string,
): Promise<NodeJS.Signals | null> {
  let signal: NodeJS.Signals | null = null;
  onSignal((name) => {
    signal = name;
    runner.pool.cancel();
  });
  const bar = progressBar();
  const update = async (): Promise<void> => {
    const { share, secondsLeft } = await runner.progress();
    bar.update(share, { status: `${tally()}${secondsLeft ? `, about ${durationText(secondsLeft)} left` : ''}` });
  };
  bar.start(1, 0, { status: tally() });
  const ticker = setInterval(() => void update(), 500);
  try {
    await runner.run(workers, onFinish);
  } finally {
    clearInterval(ticker);
    await update();
    bar.stop();
  }
  return signal;
}

export async function sweep(sources: string[], flags: SweepFlags): Promise<void> {
  const { sweep, finished, inputs, warnings } = requestedSweep(sources, flags);
  const { out, csv, shard, engine = 'cpu' } = flags;
  if (
    csv !== undefined &&
    [...sources, out ?? ''].some((path) => resolve(path) === resolve(csv) || isSameFile(path, csv))
  )
    throw new InputError(`--csv would replace ${csv}. Give it a file of its own.`);
  if (csv !== undefined) checkWritable(csv, inputs);
  const cells = cellsOf(sweep);
  const wanted = trialsOf(sweep, shard);
  const seeds = Math.max(sweep.seeds, ...finished.map(({ seed }) => seed + 1));
  const saved = { sweep: { ...sweep, seeds }, shard: shard ?? null, finished };
  const journal = out === undefined ? Journal.inCache(saved, engine) : Journal.inFile(out, saved, inputs);

  const keys = new Set(wanted.map(trialKey));
  const ours = (): Finished[] => journal.finished.filter((run) => keys.has(trialKey(run)));
  const tally = (): string => `${ours().length} of ${wanted.length} runs`;
  const report = (runs: Finished[]): void =>
    reported(sweep, runs).forEach((run) => flags.json && print(lineOf(sweep, cells[run.cell], run)));
  const keep = (runs: Finished[]): void => {
    journal.add(runs);
    report(runs);
  };
  for (const warning of [...warnings, whySweepUnscored(sweep)]) if (warning) warn(warning);
  if (ours().length > 0) console.error(`Already finished: ${tally()}.`);
  report(ours());

  try {
    const runner = new SweepRunner(sweep, wanted, journal.finished, cachedCheckpoints(sweep, engine));
    const signal = await drive(runner, trialWorkersOn(engine, flags.threads), keep, tally);
    if (!flags.json) print(tableOf(sweep, ours()));
    if (csv !== undefined) writeFiles([[csv, sweepCsv(sweep, ours())]]);
    const diverged = ours().filter(({ outcome }) => outcome.stop === 'diverged').length;
    if (diverged > 0) warn(`${diverged} of the runs diverged, and count against their cells.`);
    if (!signal) return;
    console.error(`Interrupted after ${tally()}. The same command goes on from there.`);
    process.exitCode = statusAfter(signal);
  } finally {
    journal.close();
  }
}
