/** What the commands share in talking to a person. */
import { fstatSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import progress from 'cli-progress';
import { attempt } from './files';

/** Under npx, one Ctrl-C comes twice within this time: from the terminal, and again from npm. */
const ECHO_MILLISECONDS = 1000;

/** For results. Where they go to a file, `console.log` would take a short write for a whole one. */
export function print(text: string, end = '\n'): void {
  const { stdout } = process;
  if (fstatSync(stdout.fd).isFile()) attempt('The output', 'written', () => writeFileSync(stdout.fd, text + end));
  else stdout.write(text + end);
}

export const warn = (text: string): void => console.error(`warning: ${text}`);

/** From 0 to 1, followed by the payload's `status`. */
export const progressBar = (): progress.SingleBar =>
  new progress.SingleBar(
    { format: '{bar} {percentage}%  {status}', barsize: 24, linewrap: true, noTTYOutput: true, notTTYSchedule: 10_000 },
    progress.Presets.shades_classic,
  );

/** The same signal a second or more later ends the process at once. */
export function onSignal(answer: (signal: NodeJS.Signals) => void): void {
  const listener = (name: NodeJS.Signals): void => {
    setTimeout(() => process.off(name, listener), ECHO_MILLISECONDS).unref();
    answer(name);
  };
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, listener);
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
