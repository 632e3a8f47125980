/** The file of one run, which the page and the command line share. docs/formats.md describes it. */
import * as z from 'zod/mini';
import { ENGINES } from '../engine/contract';
import { InputError } from '../problem/problem';
import { PHASES, STOP_REASONS } from '../train/state';
import type { SavedRun } from '../train/run';
import { singlePrecision } from '../train/units';
import { checksumOf } from './checksum';
import { base64Of, count, type Format, numbers, readStored, sameLength, writeStored } from './stored';
import { OWN_SAMPLES, restoreOwnSamples, storeOwnSamples } from './storedSamples';
import { parseChange, parseSettings } from '../experiment/validate';

const fileSchema = z.object({
  engine: z.enum(ENGINES),
  recipe: z.object({
    problem: z.string(),
    settings: z.record(z.string(), z.unknown()),
    changes: z
      .array(z.object({ iteration: count, setting: z.string(), value: z.unknown() }))
      .check(z.refine((list) => list.every((change, at) => at === 0 || list[at - 1].iteration <= change.iteration))),
    ...OWN_SAMPLES,
  }),
  checkpoint: z.object({
    iteration: count,
    phasesDone: count.check(z.lt(PHASES.length)),
    seconds: z.number().check(z.gte(0)),
    stop: z.nullable(z.object({ reason: z.enum(STOP_REASONS), message: z.string() })),
    buffers: z.record(z.string(), z.object({ float32: z.string(), checksum: count })),
  }),
  curves: z.record(
    z.string(),
    z
      .object({ iteration: numbers, seconds: numbers, values: numbers })
      .check(z.refine((curve) => sameLength(Object.values(curve)))),
  ),
});

type StoredRun = z.infer<typeof fileSchema>;
type StoredBuffer = StoredRun['checkpoint']['buffers'][string];

const RUN_FORMAT: Format<StoredRun> = { noun: 'run', version: 2, schema: fileSchema };

const mapValues = <A, B>(record: Record<string, A>, convert: (value: A, name: string) => B): Record<string, B> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, convert(value, name)]));

/** Without the checksum, one wrong character of base64 would be a wrong weight that nobody notices. */
function storeBuffer(values: Float32Array): StoredBuffer {
  const float32 = base64Of(values);
  return { float32, checksum: checksumOf(float32) };
}

function restoreBuffer({ float32, checksum }: StoredBuffer, name: string): Float32Array {
  if (checksumOf(float32) !== checksum) throw new InputError(`The buffer "${name}" does not match its checksum.`);
  const binary = atob(float32);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Float32Array(bytes.buffer);
}

export function writeRunFile({ config, engine, checkpoint, curves }: SavedRun): string {
  const stored: StoredRun = {
    engine,
    recipe: {
      problem: config.problem,
      settings: { ...config.settings },
      changes: config.changes,
      ...storeOwnSamples(config),
    },
    checkpoint: { ...checkpoint, buffers: mapValues(checkpoint.buffers, storeBuffer) },
    curves: mapValues(curves, ({ iteration, seconds, values }) => ({
      iteration: [...iteration],
      seconds: [...seconds],
      values: Array.from(values, (value) => Number(value.toPrecision(9))), // nine digits identify a float32
    })),
  };
  return writeStored(RUN_FORMAT, stored);
}

function restore({ engine, recipe: config, checkpoint, curves }: StoredRun): SavedRun {
  return {
    engine,
    config: {
      problem: config.problem,
      settings: parseSettings(config.settings),
      changes: config.changes.map(({ iteration, setting, value }) => parseChange(iteration, setting, value)),
      ...restoreOwnSamples(config),
    },
    checkpoint: { ...checkpoint, buffers: mapValues(checkpoint.buffers, restoreBuffer) },
    curves: mapValues(curves, ({ iteration, seconds, values }) => ({
      iteration: Float64Array.from(iteration),
      seconds: Float64Array.from(seconds),
      values: Float64Array.from(values, singlePrecision),
    })),
  };
}

export const readRunFile = (text: string): SavedRun => readStored(RUN_FORMAT, text, restore);
