/** Where a field marks the labelled samples. */
import { rowsOf } from '../../problem/points';
import type { Problem } from '../../problem/problem';
import type { Picture, View } from '../../worker/protocol';
import { isCurve } from '../state/slice';
import type { Layer, Overlay } from '../state/store';
import { DEPTH, distancesFromSlice } from './onSlice';

export interface SampleMark {
  /** All of the sample's coordinates. */
  point: number[];
  /** On the field's axes. Over one coordinate, `y` is the sample's value. */
  x: number;
  y: number;
  /** Whether it lies near the slice. */
  near: boolean;
}

export const showsSamples = (view: View, layer: Layer, overlays: Overlay[]): boolean =>
  overlays.includes('labelled') &&
  (isCurve(view) ? layer === 'prediction' || layer === 'reference' : layer !== 'weights');

/** More marks than this would hide the field, so beyond it every second sample is marked, or every third… */
const MOST = 400;

export function sampleMarks(problem: Problem, { labelled, view }: Pick<Picture, 'labelled' | 'view'>): SampleMark[] {
  if (!labelled) return [];
  const depths = distancesFromSlice(problem, view, labelled.points);
  const marks = rowsOf(labelled.points)
    .map((point, index) => ({
      point,
      x: point[view.axes[0]],
      y: isCurve(view) ? labelled.values[view.field]?.[index] : point[view.axes[1]],
      near: depths[index] <= DEPTH,
    }))
    .filter(({ y }) => Number.isFinite(y));
  const stride = Math.ceil(marks.length / MOST);
  return marks.filter((_, index) => index % stride === 0);
}
