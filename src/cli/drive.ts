/** Trains to the end under a progress bar, in batches short enough for a signal to be answered. */
import { setImmediate } from 'node:timers/promises';
import type { History } from '../train/history';
import { spentShare } from '../train/stopping';
import type { Trainer } from '../train/trainer';
import { onSignal, progressBar } from './terminal';

const BATCH_MILLISECONDS = 100;

/** Resolves to the signal that ended training early, if one did. */
export async function drive(trainer: Trainer, history: History): Promise<NodeJS.Signals | null> {
  let signal: NodeJS.Signals | null = null;
  onSignal((name) => (signal = name));

  const share = (): number => spentShare(trainer.settings, trainer.iteration, trainer.seconds);
  const status = (loss?: number): object => ({
    status: `iteration ${trainer.iteration}, ${trainer.seconds.toFixed(1)} s${loss === undefined ? '' : `, loss ${loss.toExponential(2)}`}`,
  });
  const bar = progressBar();
  bar.start(1, share(), status());
  try {
    for (let batch = 1; !trainer.stop && !signal;) {
      const start = performance.now();
      const log = await trainer.advance(batch);
      history.append(log);
      bar.update(share(), status(log.series.loss?.at(-1)));
      batch = Math.ceil(batch * Math.min(4, BATCH_MILLISECONDS / (performance.now() - start)));
      await setImmediate(); // a signal is delivered only between turns of the event loop
    }
  } finally {
    bar.stop();
  }
  return trainer.stop ? null : signal;
}
