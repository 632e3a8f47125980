/** A sweep as a link: that of one run, with `vary`, `seeds` and `against`. The run's own settings are the sweep's `given`. */
import { parseProblem } from '../problem/parse';
import { InputError } from '../problem/problem';
import type { Experiment, MissingFile } from '../experiment/experiment';
import { openLink, pairOf, readContents, readSettings, withPluses, writeContents } from '../formats/link';
import { presetSettings } from '../experiment/presets';
import { numberFrom, quote, settingFromText } from '../experiment/validate';
import { axisToText, readAxis } from './axis';
import { checkSweep, DEFAULT_SEEDS, type Sweep } from './sweep';

export interface LinkedSweep {
  sweep: Sweep;
  engine: Experiment['engine'];
  /** The sweep is whole, and has been checked, only if there are none. */
  missing: MissingFile[];
}

export function writeSweepLink(sweep: Sweep, engine: Experiment['engine'] = 'auto'): string {
  const { problem, preset, base, given, axes, seeds, against } = sweep;
  const runs = [{ settings: given, changes: [] }];
  return writeContents({ problem, preset, engine, shared: base, runs, samples: [sweep] }, [
    ...axes.map((axis) => pairOf('vary', axisToText(axis, parseProblem(problem)))),
    ...(against ? [pairOf('against', against)] : []),
    `seeds=${seeds}`,
  ]);
}

function read(query: URLSearchParams): LinkedSweep {
  const { problem, preset, engine, shared, samples, missing } = readContents(query);
  const named = readSettings(query);
  if (named.runs.length > 1 || named.runs[0]?.changes.length > 0)
    throw new InputError('A sweep starts from one run, with no change in mid-run.');
  const seeds = numberFrom(query.get('seeds') ?? String(DEFAULT_SEEDS));
  if (Number.isNaN(seeds)) throw new InputError(`"seeds" must be a whole number, not ${quote(query.get('seeds'))}.`);
  const against = query.get('against');
  const isWritten = query.has('v');
  const sweep: Sweep = {
    problem,
    preset,
    base: isWritten ? shared : presetSettings(problem, preset),
    given: { ...(!isWritten && named.shared), ...named.runs[0]?.settings },
    axes: query.getAll('vary').map((text) => readAxis(withPluses(text), parseProblem(problem))),
    seeds,
    ...samples[0],
    against: against === null ? null : settingFromText('method', withPluses(against)),
  };
  if (missing.length === 0) checkSweep(sweep);
  return { sweep, engine, missing };
}

export const readSweepLink = (query: string): LinkedSweep => openLink(query, read);
