import { rowsOf } from '../../problem/points';
import { usesLabels } from '../../train/settings';
import { cellAt, shareOf, valueAt } from '../plot/ranges';
import { edit } from '../state/edit';
import { moveThrough } from '../state/look';
import { acrossCut, isCurve } from '../state/slice';
import { complain, getState } from '../state/store';
import { axisOf } from './layers';
import { DEPTH, distancesFromSlice } from './onSlice';

/** A click this near a sample, as a share of the field, means that sample. */
const REACH = 0.04;

/** On a run with labelled samples a click adds or removes one, for all such runs; on any other it moves the cut. */
export function clickField(run: number, shares: [number, number]): void {
  const { problem, view, frame, experiment, settings } = getState();
  if (!frame) return;
  const axes = isCurve(view) ? [view.axes[0]] : view.axes;
  const place = view.through.map((value, axis) =>
    axes.includes(axis) ? valueAt(shares[axes.indexOf(axis)], axisOf(problem, axis).range) : value,
  );
  const { labelled, prediction } = frame.runs[run].picture;
  if (!usesLabels(settings[run]) || !labelled) return moveThrough(acrossCut(view), place[acrossCut(view)]);
  if (experiment.configs[run].data) return complain('This run has its own labelled data, to which a click cannot add.');

  const rows = rowsOf(labelled.points);
  const depths = distancesFromSlice(problem, view, labelled.points);
  const distances = rows.map((row, index) =>
    depths[index] > DEPTH
      ? Infinity
      : Math.hypot(...axes.map((axis, side) => shareOf(row[axis], axisOf(problem, axis).range) - shares[side])),
  );
  const nearest = distances.indexOf(Math.min(...distances));
  const hit = distances[nearest] <= REACH;
  if (hit && rows.length === 1) return complain('This method needs at least one labelled sample.');
  if (!hit && Number.isNaN(cellAt(prediction, ...shares))) return complain('That point is outside the domain.');
  const labelPoints = hit ? rows.toSpliced(nearest, 1) : [...rows, place];
  edit((each) => (usesLabels(each) ? { labelPoints, labels: labelPoints.length } : {}), null);
}
