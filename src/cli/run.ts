/** The `run` command. All input is checked before the first iteration, and the run is saved before it is scored. */
import { setImmediate } from 'node:timers/promises';
import { writeRunFile } from '../formats/runFile';
import { warningsOf } from '../train/checks';
import { Evaluator } from '../train/evaluator';
import { resultOf } from '../train/result';
import { CHECKPOINT_SECONDS, Run } from '../train/run';
import { spentShare } from '../train/stopping';
import { openEngine } from './engines';
import type { RunFlags } from './options';
import { type OutputFile, runOutput } from './output';
import { requestedRun } from './request';
import { openSaved } from './savedRun';
import { summaryOf } from './summary';
import { onSignal, print, progressBar, statusAfter, warn } from './terminal';

/** Short enough for a signal to be answered at once. */
const BATCH_SECONDS = 0.1;

async function save(run: Run, out: OutputFile | null): Promise<void> {
  const saved = await run.save();
  out?.save(() => writeRunFile(saved));
}

/** Resolves to the signal that ended training early, if one did. */
async function train(run: Run, out: OutputFile | null): Promise<NodeJS.Signals | null> {
  let signal: NodeJS.Signals | null = null;
  onSignal((name) => (signal = name));
  const share = (): number => spentShare(run.settings, run.iteration, run.seconds);
  const status = (loss?: number): object => ({
    status: `iteration ${run.iteration}, ${run.seconds.toFixed(1)} s${loss === undefined ? '' : `, loss ${loss.toExponential(2)}`}`,
  });
  const bar = progressBar();
  bar.start(1, share(), status());
  let savedAt = performance.now();
  try {
    for await (const log of run.train(Infinity, BATCH_SECONDS)) {
      bar.update(share(), status(log.series.loss?.at(-1)));
      if (out && performance.now() - savedAt >= 1000 * CHECKPOINT_SECONDS) {
        savedAt = performance.now();
        // A full disk may have room again by the end, and until then the run is safe in memory.
        await save(run, out).catch((error: Error) => warn(error.message));
      }
      await setImmediate(); // a signal is delivered only between turns of the event loop
      if (signal) break;
    }
  } finally {
    bar.stop();
  }
  return run.stop ? null : signal;
}

export async function runOne(name: string, flags: RunFlags): Promise<void> {
  const { config, saved, source, changes, inputs, warnings } = requestedRun(name, flags);
  const out = flags.out === undefined ? null : runOutput(flags.out, inputs, saved);
  const engine = await openEngine(flags.engine ?? saved?.engine ?? 'cpu', flags.threads);
  try {
    const run = await ('checkpoint' in source
      ? openSaved(name, engine, source)
      : Run.open(engine, new Evaluator(engine), source));
    run.change(changes);

    warnings.push(...warningsOf(config));
    if (run.setup.referenceNotice) warnings.push(run.setup.referenceNotice);
    if (saved && saved.engine !== engine.name)
      warnings.push(`The run was saved on ${saved.engine}; ${engine.name} rounds differently.`);
    if (saved && run.stop) warnings.push(`The saved run has ended. ${run.stop.message}`);
    warnings.forEach((warning) => warn(warning));

    const signal = await train(run, out);
    await save(run, out);
    const result = await resultOf(run);
    print(flags.json ? JSON.stringify(result) : summaryOf(result));
    if (signal) {
      console.error(
        `Interrupted. ${out ? `To go on, run ${out.path}.` : 'With --out, the run would have been saved.'}`,
      );
      process.exitCode = statusAfter(signal);
    } else if (run.stop?.reason === 'diverged') {
      console.error(`error: ${run.stop.message}`);
      process.exitCode = 1;
    }
  } finally {
    engine.dispose();
  }
}
