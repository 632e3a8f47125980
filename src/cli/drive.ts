/** Trains to the end under a progress bar, in batches short enough for a signal to be answered. */
import { setImmediate } from 'node:timers/promises';
import progress from 'cli-progress';
import type { History } from '../study/history';
import type { Trainer } from '../train/trainer';

const BATCH_MILLISECONDS = 100;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Resolves to the signal that ended training early, if one did. The same signal again ends the process at once. */
export async function drive(trainer: Trainer, history: History): Promise<NodeJS.Signals | null> {
  let signal: NodeJS.Signals | null = null;
  for (const name of SIGNALS) process.once(name, () => (signal = name));

  const { steps, seconds } = trainer.settings;
  const share = (): number =>
    Math.min(1, Math.max(trainer.iteration / (steps || 1), trainer.seconds / (seconds || Infinity)));
  const status = (loss?: number): object => ({
    status: `iteration ${trainer.iteration}, ${trainer.seconds.toFixed(1)} s${loss === undefined ? '' : `, loss ${loss.toExponential(2)}`}`,
  });
  const bar = new progress.SingleBar(
    { format: '{bar} {percentage}%  {status}', barsize: 24, linewrap: true, noTTYOutput: true, notTTYSchedule: 10_000 },
    progress.Presets.shades_classic,
  );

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
