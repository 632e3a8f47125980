import { hasEffect } from '../../experiment/effect';
import { rowsOf } from '../../problem/points';
import { usesLabels } from '../../train/settings';
import type { Picture } from '../../worker/protocol';
import { problemShown } from '../compare/shown';
import { cellAt, valueAt } from '../plot/ranges';
import { edit } from '../state/edit';
import { moveThrough } from '../state/look';
import { acrossCut, isCurve } from '../state/slice';
import { complain, getState, type Layer, type State } from '../state/store';
import { axisOf } from './layers';
import { showsSamples } from './samples';

export type ClickAction = 'adds or removes a sample' | 'moves the cut' | null;

/** A click changes the samples only where it can be seen to, and never those of a file. */
export function clickAction({ experiment, view, overlays }: State, run: number, layer: Layer): ClickAction {
  const config = experiment.configs[run];
  if (config && hasEffect('labelPoints', config) && showsSamples(view, layer, overlays))
    return 'adds or removes a sample';
  return isCurve(view) ? null : 'moves the cut';
}

/** `shares` says where, as `pointerShares` does, and `sample` is the point of the mark there, if there is one. */
export function clickField(
  run: number,
  layer: Layer,
  picture: Picture,
  shares: [number, number],
  sample?: number[],
): void {
  const state = getState();
  const { view } = state;
  const place = view.through.map((value, axis) =>
    view.axes.includes(axis)
      ? valueAt(shares[view.axes.indexOf(axis)], axisOf(problemShown(state, run), axis).range)
      : value,
  );
  const action = clickAction(state, run, layer);
  if (action === 'moves the cut') return moveThrough(acrossCut(view), place[acrossCut(view)]);
  if (!action || !picture.labelled) return;
  if (!sample && Number.isNaN(cellAt(picture.prediction, ...shares)))
    return complain('That point is outside the domain.');

  // The picture lags behind quick clicks, so they build on what was last asked for.
  const asked = (state.requested ?? state.experiment).configs[run]?.settings.labelPoints;
  const others = (asked ?? rowsOf(picture.labelled.points)).filter(
    (point) => String(point) !== String(sample ?? place),
  );
  const labelPoints = sample ? others : [...others, place];
  if (labelPoints.length === 0) return complain('This method needs at least one labelled sample.');
  edit((each) => (usesLabels(each) ? { labelPoints, labels: labelPoints.length } : {}), null);
}
