/** The sweep of a lesson's step. It stands apart from the user's own sweeps, and trains only while its step is on show. */
import { checkSweep } from '../../sweep/sweep';
import type { LinkedSweep } from '../../sweep/sweepLink';
import { getState, setState, useStore } from '../state/store';
import { addRuns, showSweep, withEngine } from './open';
import { idOf } from './storage';
import { linkOf, type OpenSweep, sweepWith, useSweeps } from './store';
import { cancel, OF_LESSON, run } from './training';

function replaceWith(id: string | null): void {
  const { ofLesson } = useSweeps.getState();
  if (ofLesson) cancel(ofLesson);
  useSweeps.setState({ ofLesson: id });
}

useStore.subscribe(({ lesson }, before) => before.lesson?.sweepLink && !lesson?.sweepLink && replaceWith(null));

export function showLessonSweep(linked: Pick<LinkedSweep, 'sweep' | 'engine'>, play: boolean): void {
  checkSweep(linked.sweep);
  const { lesson } = getState();
  if (!lesson) return;
  const definition = withEngine(linked);
  const id = OF_LESSON + idOf(definition);
  replaceWith(id);
  addRuns(id, definition, []);
  setState({ lesson: { ...lesson, sweepLink: linkOf(definition) } });
  if (play) void run(id);
}

export function lessonSweep(): OpenSweep | null {
  const { ofLesson } = useSweeps.getState();
  return ofLesson ? sweepWith(ofLesson) : null;
}

/** Makes it one of the user's own. */
export async function adopt(open: OpenSweep): Promise<void> {
  const id = await showSweep(open, open.finished);
  if (open.status === 'running') void run(id);
}
