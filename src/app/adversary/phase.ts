import type { Phase } from '../../train/state';
import { useStore } from '../state/store';

/** The phase that a single step or slow motion ran last; null at full speed and in the past. */
export const usePhase = (run: number): Phase | null =>
  useStore(({ frame, view }) => (view.iteration === null ? (frame?.runs[run]?.phase ?? null) : null));
