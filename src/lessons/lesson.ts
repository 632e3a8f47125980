/** A lesson file. docs/teaching.md describes it. */
import { parse } from 'yaml';
import * as z from 'zod/mini';
import { about, InputError } from '../problem/problem';
import { SETTING_NAMES } from '../train/settings';
import { checkExperiment, type Experiment } from '../experiment/experiment';
import { isSweepLink, readLink } from '../formats/link';
import { checkStored, type Format } from '../formats/stored';
import { cellsOf } from '../sweep/sweep';
import { type LinkedSweep, readSweepLink } from '../sweep/sweepLink';
import { type Claim, readClaim } from './claim';
import { queryOf, withChanges } from './stepLink';
import { LAYERS, OVERLAYS, VIEWS } from './views';

const MAX_CHARACTERS = 200_000;
const MAX_STEPS = 50;

const stepSchema = z.strictObject({
  title: z.string(),
  text: z.string(),
  pde: z.optional(z.string()),
  experiment: z.string(),
  watch: z.optional(z.array(z.enum(VIEWS))),
  layers: z.optional(z.array(z.enum(LAYERS)).check(z.minLength(1))),
  overlays: z.optional(z.array(z.enum(OVERLAYS))),
  controls: z.optional(z.array(z.enum(SETTING_NAMES))),
  predict: z.optional(z.string()),
  try: z.optional(z.string()),
  answer: z.optional(z.string()),
  claims: z.optional(z.array(z.string())),
});

const fileSchema = z.object({
  title: z.string(),
  summary: z.optional(z.string()),
  steps: z.array(stepSchema).check(z.minLength(1)),
});

type StoredStep = z.infer<typeof stepSchema>;

const LESSON_FORMAT: Format<z.infer<typeof fileSchema>> = { noun: 'lesson', version: 1, schema: fileSchema };

/** What a step sets up. */
export type Activity = { experiment: Experiment } | Pick<LinkedSweep, 'sweep' | 'engine'>;

export interface Step extends Omit<StoredStep, 'pde' | 'experiment' | 'try' | 'claims'> {
  first: Activity;
  /** What the reader is asked to try. */
  tried: Activity | null;
  claims: Claim[];
}

export interface Lesson {
  title: string;
  summary?: string;
  steps: Step[];
}

function activityOf(query: URLSearchParams): Activity {
  if (!isSweepLink(String(query))) {
    const experiment = readLink(String(query));
    checkExperiment(experiment);
    return { experiment };
  }
  const { sweep, engine, missing } = readSweepLink(String(query));
  if (missing.length > 0) throw new InputError(`Its sweep needs ${missing[0].file}, which is too large for a link.`);
  return { sweep, engine };
}

function stepOf({ pde, experiment, try: change, claims = [], ...texts }: StoredStep): Step {
  const query = withChanges(queryOf(experiment), new URLSearchParams(pde === undefined ? {} : { pde }));
  const step = {
    ...texts,
    first: activityOf(query),
    tried: change ? activityOf(withChanges(query, queryOf(change))) : null,
    claims: claims.map(readClaim),
  };
  for (const { text, lesser, greater } of step.claims) {
    for (const { figure } of [lesser, greater]) {
      const activity = figure?.tried ? step.tried : step.first;
      const letters = !activity
        ? 0
        : ('sweep' in activity ? cellsOf(activity.sweep) : activity.experiment.configs).length;
      if (figure && figure.letter >= letters)
        throw new InputError(`The claim "${text}" is about a run that the step does not have.`);
    }
  }
  return step;
}

/** Every value but the version is text as it was typed, even `42`, `1.50` or `true`. */
function parseYaml(text: string): unknown {
  try {
    const file = parse(text.replace(/\r\n?/g, '\n'), { schema: 'failsafe', logLevel: 'error' });
    return { ...file, version: Number(file?.version) };
  } catch (error) {
    throw new InputError(
      `The lesson file is not valid YAML: ${(error as Error).message.split('\n')[0].replace(/:$/, '.')}`,
    );
  }
}

export function readLesson(text: string): Lesson {
  if (text.length > MAX_CHARACTERS)
    throw new InputError(`A lesson has at most ${MAX_CHARACTERS.toLocaleString('en')} characters.`);
  const { steps, ...texts } = checkStored(LESSON_FORMAT, parseYaml(text), (stored) => stored);
  if (steps.length > MAX_STEPS) throw new InputError(`A lesson has at most ${MAX_STEPS} steps.`);
  return { ...texts, steps: steps.map((step, index) => about(`Step ${index + 1}`, () => stepOf(step))) };
}
