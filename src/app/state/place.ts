import type { Place } from './address';
import { currentGesture } from './gesture';
import { takeCopy } from './load';
import { pause } from './session';
import { attempt, getState, setState } from './store';

/** Runs that are out of sight do not train. */
export function show(place: Place): void {
  if (place !== 'playground' && getState().frame?.playing) attempt(pause);
  setState({ place });
}

/** Also leaves any lesson, whose experiment is the user's own from then on. */
export function goTo(place: Place): void {
  const before = getState();
  setState({ lesson: null, watched: null, ...(before.lesson && { saveId: before.saveId ?? currentGesture() }) });
  show(place);
  if (before.lesson) attempt(takeCopy);
  if (place !== before.place) scrollTo(0, 0);
}
