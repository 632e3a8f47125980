import type { Place } from './address';
import { pause } from './session';
import { attempt, getState, setState } from './store';

/** Runs that are out of sight do not train. */
export function show(place: Place): void {
  if (place !== 'playground' && getState().frame?.playing) attempt(pause);
  if (place !== getState().place) scrollTo(0, 0);
  setState({ place });
}

/** Also leaves any lesson. */
export function goTo(place: Place): void {
  setState({ lesson: null, watched: null });
  show(place);
}
