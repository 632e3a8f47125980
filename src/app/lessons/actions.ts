/** Opens lessons, and sets up their steps. */
import { create } from 'zustand';
import type { Experiment } from '../../experiment/experiment';
import { quote } from '../../experiment/validate';
import { checksumOf } from '../../formats/checksum';
import { COURSE } from '../../lessons/course';
import { type Activity, type Lesson, readLesson, type Step } from '../../lessons/lesson';
import { InputError } from '../../problem/problem';
import { readSweepLink } from '../../sweep/sweepLink';
import type { LessonPosition } from '../state/address';
import { loadUnasked } from '../state/edit';
import { look } from '../state/look';
import { asOneMove } from '../state/navigation';
import { goTo, show } from '../state/place';
import { getState, layersFor, setState, tell } from '../state/store';
import { readFile } from '../ui/readFile';
import { loadSaves, saveLesson, useLessonSaves } from './storage';

/** The names of lessons that came from files start with this. */
const OWN = 'own';

export const useLesson = create<{ lesson: Lesson | null }>(() => ({ lesson: null }));

const isOfCourse = (name: string): boolean => Object.hasOwn(COURSE, name);

async function textOf(name: string): Promise<string> {
  await loadSaves();
  const text = isOfCourse(name) ? COURSE[name] : useLessonSaves.getState()[name]?.file?.text;
  if (text) return text;
  throw new InputError(
    name.startsWith(OWN)
      ? 'Its lesson came from a file. Open that file under Lessons.'
      : `There is no lesson called ${quote(name)}. The lessons are ${Object.keys(COURSE).join(', ')}.`,
  );
}

async function showExperiment(step: Step, experiment: Experiment, isTried: boolean, play: boolean): Promise<void> {
  const { engine } = experiment.engine === 'auto' ? getState().experiment : experiment;
  setState({ scope: null });
  show('playground');
  if (!(await loadUnasked({ ...experiment, engine }, play))) return;
  const layers = step.layers ?? layersFor(experiment);
  setState({ layers, overlays: step.overlays ?? ['labelled'], ...(!isTried && { previousCurves: [] }) });
  look({ residual: layers.includes('residual') });
}

interface Options {
  paused?: boolean;
  /** What the step had come to, by its controls, when the address was written. */
  left?: { experiment: Experiment } | { sweepLink: string };
}

/** Counts the steps that have been asked for, so that a slow one cannot cover a later one. */
let requests = 0;

export async function openStep({ name, ...position }: LessonPosition, { paused, left }: Options = {}): Promise<void> {
  const request = ++requests;
  const lesson = readLesson(await textOf(name));
  const index = lesson.steps[position.step] ? position.step : 0;
  const step = lesson.steps[index];
  const tried = position.tried && step.tried !== null;
  const planned = (tried && step.tried) || step.first;
  const activity: Activity = !left ? planned : 'sweepLink' in left ? readSweepLink(left.sweepLink) : left;
  const sweeps = 'sweep' in activity ? await import('../sweep/lessonSweep') : null;
  if (request !== requests) return;
  useLesson.setState({ lesson });
  setState({ lesson: { name, step: index, tried }, watched: step.watch ?? ['equation', 'fields', 'curves'] });
  if (!getState().embed) saveLesson(name, { step: index, tried, isFinished: false });
  if ('experiment' in activity) return showExperiment(step, activity.experiment, tried, !paused);
  setState({ measure: null });
  show('sweeps');
  // A sweep takes every core, so only the course's own start unasked.
  sweeps?.showLessonSweep(activity, !paused && isOfCourse(name));
}

export const goToStep = (position: LessonPosition): Promise<void> => asOneMove(() => openStep(position));

/** Where the user left it. */
export function goToLesson(name: string): Promise<void> {
  const { step = 0, tried = false } = useLessonSaves.getState()[name] ?? {};
  scrollTo(0, 0);
  return goToStep({ name, step, tried });
}

export const markFinished = (name: string): void => saveLesson(name, { step: 0, tried: false, isFinished: true });

/** What the step has set up is the user's own from then on. */
export const leave = (): Promise<void> =>
  asOneMove(async () => {
    const { place } = getState();
    const sweeps = place === 'sweeps' ? await import('../sweep/lessonSweep') : null;
    const sweep = sweeps?.lessonSweep();
    goTo(place);
    if (sweep) await sweeps?.adopt(sweep);
  });

/** A corrected file, with the same name and title, takes the place of the one before. */
export async function importLesson(file: File): Promise<void> {
  const { text, title } = await readFile(file, (text) => ({ text, ...readLesson(text) }));
  const name = `${OWN}-${checksumOf(`${file.name} ${title}`).toString(36)}`;
  await loadSaves();
  const before = useLessonSaves.getState()[name];
  saveLesson(name, { file: { name: file.name, text } });
  await goToLesson(name);
  if (!before || before.file?.text === text) return;
  tell(`This replaces the earlier ${file.name}.`, () => {
    saveLesson(name, before);
    return goToLesson(name);
  });
}
