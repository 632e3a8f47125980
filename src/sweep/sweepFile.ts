/** The file of a sweep and its finished runs, which the page and the command line share. docs/formats.md describes it. */
import * as z from 'zod/mini';
import { ENGINES } from '../engine/contract';
import { parseProblem } from '../problem/parse';
import { InputError } from '../problem/problem';
import { METHOD_NAMES } from '../train/methods';
import { OPTIMIZER_NAMES } from '../train/optimizers/table';
import { STOP_REASONS } from '../train/state';
import { PRESETS } from '../experiment/presets';
import { count, type Format, readStored, writeStored } from '../formats/stored';
import { OWN_SAMPLES, restoreOwnSamples, storeOwnSamples, unnamed } from '../formats/storedSamples';
import { parseSettings, parseSomeSettings } from '../experiment/validate';
import { axisToText, readAxis } from './axis';
import { cellsOf, checkSavedSweep, effectiveKey, type Finished, type Shard, type Sweep, joinRuns } from './sweep';

export interface SavedSweep {
  sweep: Sweep;
  /** The share that this file was written for. */
  shard: Shard | null;
  finished: Finished[];
}

/** JSON writes a number that is not finite as null. */
const figure = z.pipe(
  z.nullable(z.number()),
  z.transform((value) => value ?? NaN),
);

const outcomeSchema = z.object({
  problem: z.string(),
  method: z.enum(METHOD_NAMES),
  optimizer: z.enum(OPTIMIZER_NAMES),
  engine: z.enum(ENGINES),
  seed: count,
  iterations: count,
  seconds: z.number(),
  loss: figure,
  nrmse: z.nullable(z.number()),
  nrmseByField: z.record(z.string(), figure),
  maxError: z.nullable(z.number()),
  maxResidual: figure,
  stop: z.enum([...STOP_REASONS, 'interrupted']),
  found: z.record(z.string(), figure),
  fluctuation: figure,
  rho: z.nullable(z.number()),
  curves: z.object({ loss: z.array(figure), nrmse: z.array(figure) }),
});

const fileSchema = z.object({
  sweep: z.object({
    problem: z.string(),
    preset: z.enum(PRESETS),
    base: z.unknown(),
    given: z.unknown(),
    vary: z.array(z.string()),
    seeds: count,
    against: z.nullable(z.enum(METHOD_NAMES)),
    ...OWN_SAMPLES,
  }),
  shard: z.nullable(z.object({ index: count, count })),
  runs: z.array(z.object({ cell: count, seed: count, outcome: outcomeSchema })),
});

type StoredSweep = z.infer<typeof fileSchema>;

const SWEEP_FORMAT: Format<StoredSweep> = { noun: 'sweep', version: 2, schema: fileSchema };

/** It may still be damaged. */
export const isSweepFile = (text: string): boolean => /"format"\s*:\s*"pinn-playground sweep"/.test(text);

export function writeSweepFile({ sweep, shard, finished }: SavedSweep): string {
  const { problem, preset, base, given, axes, seeds, against } = sweep;
  const vary = axes.map((axis) => axisToText(axis, parseProblem(problem)));
  return writeStored(SWEEP_FORMAT, {
    sweep: { problem, preset, base, given, vary, seeds, against, ...storeOwnSamples(sweep) },
    shard,
    runs: finished,
  });
}

function restore({ sweep: stored, shard, runs }: StoredSweep): SavedSweep {
  const { problem, preset, seeds, against } = stored;
  const sweep: Sweep = {
    problem,
    preset,
    base: parseSettings(stored.base),
    given: parseSomeSettings(stored.given),
    axes: stored.vary.map((text) => readAxis(text, parseProblem(problem))),
    seeds,
    against,
    ...restoreOwnSamples(stored),
  };
  checkSavedSweep(sweep);
  const cells = cellsOf(sweep).length;
  if (runs.some(({ cell, seed }) => cell >= cells || seed >= seeds))
    throw new InputError('It has a run that is not of its sweep.');
  return { sweep, shard, finished: runs };
}

export const readSweepFile = (text: string): SavedSweep => readStored(SWEEP_FORMAT, text, restore);

/** Equal for sweeps whose runs can stand together. The number of seeds is no part of it, so that more can be added. */
export const identityOf = (sweep: Sweep): string =>
  JSON.stringify([
    sweep.problem,
    sweep.axes,
    cellsOf(sweep).map(({ settings }) => effectiveKey(settings)),
    storeOwnSamples(unnamed(sweep)),
  ]);

/** Joins shards, or earlier and later states of one sweep. A run that several have counts once. */
export function mergeSweeps(files: { name: string; saved: SavedSweep }[]): SavedSweep {
  const identities = files.map(({ saved }) => identityOf(saved.sweep));
  const stranger = identities.findIndex((identity) => identity !== identities[0]);
  if (stranger >= 0)
    throw new InputError(
      `${files[0].name} and ${files[stranger].name} hold different sweeps, so they cannot be merged.`,
    );
  const all = files.map(({ saved }) => saved);
  return {
    sweep: { ...all[0].sweep, seeds: Math.max(...all.map(({ sweep }) => sweep.seeds)) },
    shard: null,
    finished: joinRuns(...all.map(({ finished }) => finished)),
  };
}
