/** A lesson file. docs/teaching.md describes it. */
import { parse } from 'yaml';
import * as z from 'zod/mini';
import { about, InputError } from '../problem/problem';
import { SETTING_NAMES } from '../train/settings';
import { checkExperiment, type Experiment } from '../experiment/experiment';
import { isSweepLink, readLink } from '../formats/link';
import { checkStored, type Format } from '../formats/stored';
import { cellsOf, type Sweep } from '../sweep/sweep';
import { readSweepLink } from '../sweep/sweepLink';
import { type Claim, readClaim } from './claim';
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
export type Activity = { experiment: Experiment } | { sweep: Sweep };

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

/** A whole address may be pasted, and a long link may be broken over lines. */
const queryOf = (link: string): URLSearchParams =>
  new URLSearchParams(
    link
      .replace(/^\s*https?:[^#]*#|^\s*https?:[^?]*\?|^\s*[?#]/, '')
      .replace(/\s*&\s*/g, '&')
      .trim(),
  );

function activityOf(query: URLSearchParams): Activity {
  if (isSweepLink(String(query))) return { sweep: readSweepLink(String(query)).sweep };
  const experiment = readLink(String(query));
  checkExperiment(experiment);
  return { experiment };
}

function stepOf({ pde, experiment, try: change, claims = [], ...texts }: StoredStep): Step {
  const query = queryOf(experiment);
  if (pde !== undefined) query.set('pde', pde);
  const changes = queryOf(change ?? '');
  const changed = new URLSearchParams([...[...query].filter(([key]) => !changes.has(key)), ...changes]);
  const step = {
    ...texts,
    first: activityOf(query),
    tried: change ? activityOf(changed) : null,
    claims: claims.map(readClaim),
  };
  for (const { text, lesser, greater } of step.claims) {
    for (const { figure } of [lesser, greater]) {
      const activity = figure?.tried ? step.tried : step.first;
      const subjects = !activity
        ? 0
        : ('sweep' in activity ? cellsOf(activity.sweep) : activity.experiment.configs).length;
      if (figure && figure.subject >= subjects)
        throw new InputError(`The claim "${text}" is about a run that the step does not have.`);
    }
  }
  return step;
}

function parseYaml(text: string): unknown {
  try {
    return parse(text.replace(/\r\n?/g, '\n'));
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
