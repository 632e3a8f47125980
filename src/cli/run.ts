/** The `run` command. All input is checked before the first iteration, and the run is saved before it is scored. */
import { History } from '../train/history';
import { resultOf } from '../train/result';
import { writeRunFile } from '../formats/runFile';
import { warningsOf } from '../train/checks';
import { prepare } from '../train/setup';
import { Trainer } from '../train/trainer';
import { drive } from './drive';
import { openEngine } from './engines';
import type { RunFlags } from './options';
import { runOutput } from './output';
import { planRun } from './plan';
import { summaryOf } from './summary';
import { print, statusAfter, warn } from './terminal';

export async function run(source: string, flags: RunFlags): Promise<void> {
  const { config, saved, changes, inputs, warnings } = planRun(source, flags);
  const out = flags.out === undefined ? null : runOutput(flags.out, inputs, saved);
  const setup = prepare(config);
  const engine = await openEngine(flags.engine ?? saved?.engine ?? 'cpu', flags.threads);
  try {
    const trainer = await Trainer.create(engine, setup, { from: saved?.checkpoint });
    trainer.change(changes);

    warnings.push(...warningsOf(config));
    if (setup.referenceNotice) warnings.push(setup.referenceNotice);
    if (saved && saved.engine !== engine.name)
      warnings.push(`The run was saved on ${saved.engine}; ${engine.name} rounds differently.`);
    if (saved && trainer.stop) warnings.push(`The saved run has ended. ${trainer.stop.message}`);
    warnings.forEach((warning) => warn(warning));

    const history = new History(saved?.curves);
    const signal = await drive(trainer, history);
    if (out) {
      const checkpoint = await trainer.checkpoint();
      out.save(() =>
        writeRunFile({ config: trainer.config, engine: engine.name, checkpoint, curves: history.curves() }),
      );
    }

    const result = await resultOf(engine, setup, trainer);
    print(flags.json ? JSON.stringify(result) : summaryOf(result));
    if (signal) {
      console.error(
        `Interrupted. ${out ? `To go on, run ${out.path}.` : 'With --out, the run would have been saved.'}`,
      );
      process.exitCode = statusAfter(signal);
    } else if (trainer.stop?.reason === 'diverged') {
      console.error(`error: ${trainer.stop.message}`);
      process.exitCode = 1;
    }
    trainer.dispose();
  } finally {
    engine.dispose();
  }
}
