/** What `sweep` is asked to do: a new sweep from the flags, or saved ones. */
import { parseProblem } from '../../problem/parse';
import { InputError } from '../../problem/problem';
import { referenceOf } from '../../problem/reference';
import { readAxis } from '../../sweep/axis';
import {
  cellsOf,
  checkSavedSweep,
  checkSweep,
  DEFAULT_SEEDS,
  type Finished,
  configOf,
  type Sweep,
} from '../../sweep/sweep';
import { mergeSweeps, readSweepFile } from '../../sweep/sweepFile';
import { warningsOf } from '../../train/checks';
import { SETTING_NAMES } from '../../train/settings';
import { flagOf, type SweepFlags } from '../options';
import { idleFlags, load, ownSamples, startOf } from '../request';

export interface SweepRequest {
  sweep: Sweep;
  finished: Finished[];
  /** The files that were read, but for saved sweeps, which may be replaced by their continuation. */
  inputs: string[];
  warnings: string[];
}

function freshSweep(problem: string, inputs: string[], flags: SweepFlags): SweepRequest {
  const start = startOf(problem, flags);
  const parsed = parseProblem(problem, start.given.constants);
  const axes = (flags.vary ?? []).map((text) => readAxis(text, parsed));
  const fixed = SETTING_NAMES.find((name) => flags[name] !== undefined && axes.some((axis) => axis.name === name));
  if (fixed) throw new InputError(`${fixed} is varied, and also fixed by ${flagOf(fixed)}. Leave one of the two out.`);
  const seeds = flags.seeds ?? DEFAULT_SEEDS;
  const sweep = {
    problem,
    ...start,
    axes,
    seeds,
    against: flags.against ?? null,
    ...ownSamples(parsed, flags, inputs),
  };
  checkSweep(sweep);
  const cells = cellsOf(sweep);
  const notice = !sweep.reference && referenceOf(parsed).notice;
  const isChosen = flags.optimizer !== undefined || axes.some(({ name }) => name === 'optimizer');
  const isReplaced = !isChosen && cells[0].settings.optimizer !== start.base.optimizer;
  const warnings = [
    ...idleFlags(
      cells.map((cell) => configOf(sweep, cell, 0)),
      flags,
    ),
    ...(isReplaced ? ['Gauss–Newton cannot run every one of these methods, so all of them use SOAP.'] : []),
    ...warningsOf(configOf(sweep, cells[0], 0)),
    ...(notice ? [notice] : []),
  ];
  return { sweep, finished: [], inputs, warnings };
}

function savedSweeps(files: Parameters<typeof mergeSweeps>[0], flags: SweepFlags): SweepRequest {
  const fixed = (
    [...SETTING_NAMES, 'preset', 'vary', 'against', 'data', 'reference', 'dataColumns', 'referenceColumns'] as const
  ).find((name) => flags[name] !== undefined);
  if (fixed) throw new InputError(`${flagOf(fixed)} cannot be given with a saved sweep. Only --seeds can add to one.`);
  const { sweep, finished } = mergeSweeps(files);
  const wanted = { ...sweep, seeds: flags.seeds ?? sweep.seeds };
  checkSavedSweep(wanted);
  return { sweep: wanted, finished, inputs: [], warnings: [] };
}

export function requestedSweep(sources: string[], flags: SweepFlags): SweepRequest {
  const loaded = sources.map((name) => ({ name, ...load(name, readSweepFile) }));
  const files = loaded.flatMap(({ name, origin }) => (typeof origin === 'string' ? [] : [{ name, saved: origin }]));
  const [{ origin, inputs }] = loaded;
  if (files.length === sources.length) return savedSweeps(files, flags);
  if (typeof origin === 'string' && sources.length === 1) return freshSweep(origin, inputs, flags);
  throw new InputError(`A sweep takes one problem or some saved sweeps, and "${sources[1]}" is a second source.`);
}
