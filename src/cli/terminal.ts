/** What the commands share in talking to a person. */
import { constants } from 'node:os';
import progress from 'cli-progress';

export const warn = (text: string): void => console.error(`warning: ${text}`);

/** From 0 to 1, followed by the payload's `status`. */
export const progressBar = (): progress.SingleBar =>
  new progress.SingleBar(
    { format: '{bar} {percentage}%  {status}', barsize: 24, linewrap: true, noTTYOutput: true, notTTYSchedule: 10_000 },
    progress.Presets.shades_classic,
  );

/** The same signal again ends the process at once. */
export function onSignal(answer: (signal: NodeJS.Signals) => void): void {
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.once(name, () => answer(name));
}

export const statusAfter = (signal: NodeJS.Signals): number => 128 + constants.signals[signal];

export function columns(rows: string[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
