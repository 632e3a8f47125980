/** The user's own samples, as run files and sweep files hold them. */
import * as z from 'zod/mini';
import type { Samples } from '../problem/problem';
import type { OwnSamples, SampleRole } from '../train/state';
import { numbers, sameLength } from './stored';

const samplesSchema = z
  .object({
    file: z.optional(z.string()),
    coordinates: z.array(numbers).check(z.minLength(1)),
    values: z.array(z.array(z.nullable(z.number()))).check(z.minLength(1)),
  })
  .check(z.refine(({ coordinates, values }) => sameLength([...coordinates, ...values])));

type StoredSamples = z.infer<typeof samplesSchema>;
type ByRole<T> = Partial<Record<SampleRole, T>>;

export const OWN_SAMPLES = { data: z.optional(samplesSchema), reference: z.optional(samplesSchema) };

/** JSON writes NaN, a value that is not given, as null. */
const storeSamples = ({ file, points, values }: OwnSamples): StoredSamples => ({
  file,
  coordinates: points.coordinates.map((column) => [...column]),
  values: values.map((column) => [...column]),
});

const restoreSamples = ({ file, coordinates, values }: StoredSamples): OwnSamples => ({
  ...(file !== undefined && { file }),
  points: { count: coordinates[0].length, coordinates: coordinates.map((column) => Float64Array.from(column)) },
  values: values.map((column) => Float64Array.from(column, (value) => value ?? NaN)),
});

export const storeOwnSamples = ({ data, reference }: ByRole<OwnSamples>): ByRole<StoredSamples> => ({
  data: data && storeSamples(data),
  reference: reference && storeSamples(reference),
});

export const restoreOwnSamples = ({ data, reference }: ByRole<StoredSamples>): ByRole<OwnSamples> => ({
  ...(data && { data: restoreSamples(data) }),
  ...(reference && { reference: restoreSamples(reference) }),
});

/** Without the names of their files, which are no part of what runs. */
export const unnamed = ({ data, reference }: ByRole<Samples>): ByRole<Samples> => ({
  data: data && { points: data.points, values: data.values },
  reference: reference && { points: reference.points, values: reference.values },
});
