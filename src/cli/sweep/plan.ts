/** What `sweep` is asked to do: a new sweep from the flags, or saved ones. */
import { existsSync } from 'node:fs';
import { NAMED_PROBLEMS } from '../../problem/builtin';
import { parseProblem } from '../../problem/parse';
import { InputError } from '../../problem/problem';
import { referenceOf } from '../../problem/reference';
import { readAxis } from '../../study/sweep/axis';
import { cellsOf, checkSweep, DEFAULT_SEEDS, type Finished, recipeOf, type Sweep } from '../../study/sweep/sweep';
import { isSweepFile, mergeSweeps, readSweepFile } from '../../study/sweep/sweepFile';
import { warningsOf } from '../../train/checks';
import { SETTING_NAMES } from '../../train/settings';
import { readFile } from '../files';
import { flagOf, type SweepFlags } from '../options';
import { idleFlags, load, ownSamples, startOf } from '../plan';

export interface SweepPlan {
  sweep: Sweep;
  finished: Finished[];
  /** The files that were read, but for saved sweeps, which may be replaced by their continuation. */
  inputs: string[];
  warnings: string[];
}

function freshSweep(source: string, flags: SweepFlags): SweepPlan {
  const { origin: problem, inputs } = load(source);
  if (typeof problem !== 'string')
    throw new InputError(`${source} is a saved run. A sweep starts from a .pde file or a built-in problem.`);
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
  const warnings = [
    ...idleFlags(
      cells.map(({ settings }) => settings),
      flags,
    ),
    ...warningsOf(recipeOf(sweep, cells[0], 0)),
    ...(notice ? [notice] : []),
  ];
  return { sweep, finished: [], inputs, warnings };
}

function savedSweeps(paths: string[], flags: SweepFlags): SweepPlan {
  const fixed = ([...SETTING_NAMES, 'preset', 'vary', 'against', 'data', 'reference'] as const).find(
    (name) => flags[name] !== undefined,
  );
  if (fixed) throw new InputError(`${flagOf(fixed)} cannot be given with a saved sweep. Only --seeds can add to one.`);
  const { sweep, finished } = mergeSweeps(paths.map((name) => ({ name, saved: readFile(name, readSweepFile) })));
  const wanted = { ...sweep, seeds: flags.seeds ?? sweep.seeds };
  checkSweep(wanted);
  return { sweep: wanted, finished, inputs: [], warnings: [] };
}

export function planSweep(sources: string[], flags: SweepFlags): SweepPlan {
  const [first] = sources;
  const isFile = !Object.hasOwn(NAMED_PROBLEMS, first) && existsSync(first);
  if (isFile && readFile(first, isSweepFile)) return savedSweeps(sources, flags);
  if (sources.length > 1) throw new InputError(`A sweep takes one problem, and "${sources[1]}" is a second.`);
  return freshSweep(first, flags);
}
