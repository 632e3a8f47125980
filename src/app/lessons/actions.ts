/** Opens lessons, and sets up their steps. */
import { create } from 'zustand';
import { InputError } from '../../problem/problem';
import { COURSE } from '../../lessons/course';
import { type Activity, type Lesson, readLesson } from '../../lessons/lesson';
import { cellsOf, configOf } from '../../sweep/sweep';
import { quote } from '../../experiment/validate';
import { noteInTab, type PageOptions, tabState } from '../state/address';
import { loadUnasked } from '../state/edit';
import { look } from '../state/look';
import { show } from '../state/place';
import { getState, setState } from '../state/store';
import { readFile } from '../ui/readFile';

/** The name, in the address, of a lesson that came from a file. */
const OWN = 'own';

export const useLesson = create<{ lesson: Lesson | null; tried: boolean }>(() => ({ lesson: null, tried: false }));

async function setUp(activity: Activity, play: boolean): Promise<boolean> {
  const { engine } = getState().experiment;
  setState({ scope: null });
  if ('experiment' in activity) {
    show('playground');
    return loadUnasked({ ...activity.experiment, engine }, play);
  }
  const { sweep } = activity;
  const { openSweep, run } = await import('../sweep/actions');
  show('sweeps');
  await loadUnasked({ configs: [configOf(sweep, cellsOf(sweep)[0], 0)], preset: sweep.preset, engine }, false);
  // A sweep takes every core, so only the course's own start unasked.
  if ((await openSweep(sweep)) && play && getState().lesson?.name !== OWN) void run();
  return false;
}

export async function showStep(index: number, tried = false, play = true): Promise<void> {
  const [{ lesson }, name] = [useLesson.getState(), getState().lesson?.name];
  const step = lesson?.steps[index];
  if (!step || !name) return;
  useLesson.setState({ tried });
  setState({ lesson: { name, step: index }, watched: step.watch ?? ['equation', 'fields', 'curves'] });
  const isRunning = await setUp((tried && step.tried) || step.first, play);
  if (!isRunning) return;
  const layers = step.layers ?? getState().layers;
  setState({ layers, overlays: step.overlays ?? ['labelled'], ...(!tried && { previousCurves: [] }) });
  look({ residual: layers.includes('residual') });
}

export async function openNamed({ name, step }: NonNullable<PageOptions['lesson']>, paused = false): Promise<void> {
  const text = name === OWN ? tabState().lesson : Object.hasOwn(COURSE, name) && COURSE[name];
  if (!text) {
    throw new InputError(
      name === OWN
        ? 'Its lesson came from a file. Open that file under Lessons.'
        : `There is no lesson called ${quote(name)}. The lessons are ${Object.keys(COURSE).join(', ')}.`,
    );
  }
  const lesson = readLesson(text);
  const index = lesson.steps[step] ? step : 0;
  useLesson.setState({ lesson });
  setState({ lesson: { name, step: index } });
  await showStep(index, false, !paused);
}

export async function importLesson(file: File): Promise<void> {
  noteInTab({ lesson: await readFile(file, (text) => readLesson(text) && text) });
  await openNamed({ name: OWN, step: 0 });
}
