/** The file of one run, which the page and the command line share. docs/formats.md describes it. */
import * as z from 'zod/mini';
import { type EngineName, ENGINES } from '../engine/contract';
import { InputError, type Samples } from '../problem/problem';
import { type Checkpoint, PHASES, type Recipe, STOP_REASONS } from '../train/state';
import type { Curve } from './history';
import { parseChange, parseSettings } from './validate';

export interface SavedRun {
  recipe: Recipe;
  engine: EngineName;
  checkpoint: Checkpoint;
  curves: Record<string, Curve>;
}

const FORMAT = 'pinn-playground run';
const VERSION = 1;

const count = z.int().check(z.gte(0));
const numbers = z.array(z.number());
const sameLength = (columns: unknown[][]): boolean => columns.every((column) => column.length === columns[0].length);

const samplesSchema = z
  .object({
    coordinates: z.array(numbers).check(z.minLength(1)),
    values: z.array(z.array(z.nullable(z.number()))).check(z.minLength(1)),
  })
  .check(z.refine(({ coordinates, values }) => sameLength([...coordinates, ...values])));

const fileSchema = z.object({
  engine: z.enum(ENGINES),
  recipe: z.object({
    problem: z.string(),
    settings: z.record(z.string(), z.unknown()),
    changes: z
      .array(z.object({ iteration: count, setting: z.string(), value: z.unknown() }))
      .check(z.refine((list) => list.every((change, at) => at === 0 || list[at - 1].iteration <= change.iteration))),
    data: z.optional(samplesSchema),
    reference: z.optional(samplesSchema),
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
type StoredSamples = z.infer<typeof samplesSchema>;
type StoredBuffer = StoredRun['checkpoint']['buffers'][string];

const mapValues = <A, B>(record: Record<string, A>, convert: (value: A, name: string) => B): Record<string, B> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, convert(value, name)]));

/** 32-bit FNV-1a. One wrong character of base64 would otherwise be a wrong weight that nobody notices. */
function checksumOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

function storeBuffer({ buffer, byteOffset, byteLength }: Float32Array): StoredBuffer {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  const chunk = 8192; // few enough to pass as arguments
  let binary = '';
  for (let at = 0; at < byteLength; at += chunk) binary += String.fromCharCode(...bytes.subarray(at, at + chunk));
  const float32 = btoa(binary);
  return { float32, checksum: checksumOf(float32) };
}

function restoreBuffer({ float32, checksum }: StoredBuffer, name: string): Float32Array {
  if (checksumOf(float32) !== checksum) throw new InputError(`The buffer "${name}" does not match its checksum.`);
  const binary = atob(float32);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Float32Array(bytes.buffer);
}

/** JSON writes NaN, a value that is not given, as null. */
const storeSamples = ({ points, values }: Samples): StoredSamples => ({
  coordinates: points.coordinates.map((column) => [...column]),
  values: values.map((column) => [...column]),
});

const restoreSamples = ({ coordinates, values }: StoredSamples): Samples => ({
  points: { count: coordinates[0].length, coordinates: coordinates.map((column) => Float64Array.from(column)) },
  values: values.map((column) => Float64Array.from(column, (value) => value ?? NaN)),
});

export function writeRunFile({ recipe, engine, checkpoint, curves }: SavedRun): string {
  const stored: StoredRun = {
    engine,
    recipe: {
      problem: recipe.problem,
      settings: { ...recipe.settings },
      changes: recipe.changes,
      data: recipe.data && storeSamples(recipe.data),
      reference: recipe.reference && storeSamples(recipe.reference),
    },
    checkpoint: { ...checkpoint, buffers: mapValues(checkpoint.buffers, storeBuffer) },
    curves: mapValues(curves, ({ iteration, seconds, values }) => ({
      iteration: [...iteration],
      seconds: [...seconds],
      values: Array.from(values, (value) => Number(value.toPrecision(9))), // nine digits identify a float32
    })),
  };
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...stored })}\n`;
}

function restore({ engine, recipe, checkpoint, curves }: StoredRun): SavedRun {
  return {
    engine,
    recipe: {
      problem: recipe.problem,
      settings: parseSettings(recipe.settings),
      changes: recipe.changes.map(({ iteration, setting, value }) => parseChange(iteration, setting, value)),
      ...(recipe.data && { data: restoreSamples(recipe.data) }),
      ...(recipe.reference && { reference: restoreSamples(recipe.reference) }),
    },
    checkpoint: { ...checkpoint, buffers: mapValues(checkpoint.buffers, restoreBuffer) },
    curves: mapValues(curves, ({ iteration, seconds, values }) => ({
      iteration: Float64Array.from(iteration),
      seconds: Float64Array.from(seconds),
      values: Float32Array.from(values),
    })),
  };
}

function parseJson(text: string): unknown {
  if (text === '') throw new InputError('The run file is empty.');
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!text.startsWith('{')) throw new InputError('This is not a saved run: it is not JSON.');
    const cause = (error as Error).message.replace(/\s+/g, ' ');
    throw new InputError(`The run file is cut short or damaged: its JSON is broken (${cause}).`);
  }
}

export function readRunFile(text: string): SavedRun {
  const json = parseJson(text.trim());
  const header = z.object({ format: z.literal(FORMAT), version: z.int().check(z.gte(1)) }).safeParse(json);
  if (!header.success) throw new InputError(`This is not a saved run: it needs "format": "${FORMAT}" and a "version".`);
  if (header.data.version > VERSION) {
    throw new InputError(
      `The run file has version ${header.data.version}, from a newer release. This one reads up to version ${VERSION}.`,
    );
  }
  const stored = fileSchema.safeParse(json);
  if (!stored.success) {
    throw new InputError(`The run file is damaged: "${stored.error.issues[0].path.join('.')}" is missing or wrong.`);
  }
  try {
    return restore(stored.data);
  } catch (error) {
    throw new InputError(`The run file is damaged. ${(error as Error).message}`);
  }
}
