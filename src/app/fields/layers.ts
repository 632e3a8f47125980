/** The fields of every run, on colour scales that the runs share. */
import type { CSSProperties } from 'react';
import type { Problem } from '../../problem/problem';
import { LAYERS } from '../../lessons/views';
import type { Frame, Grid, Picture, View } from '../../worker/protocol';
import type { ColourScale } from '../plot/colours';
import type { Axis } from '../plot/Plot';
import { diverging, extent, scaleFor } from '../plot/ranges';
import { problemShown, type Shown } from '../compare/shown';
import { isCurve } from '../state/slice';
import { type Layer } from '../state/store';
import { weightGrid, weightScale } from '../weighting/spread';

export const LAYER_TEXTS: Record<Layer, { title: string; help: string }> = {
  prediction: { title: 'Prediction', help: "Shows the network's solution." },
  reference: { title: 'Reference', help: 'Shows the true solution, which is only used for scoring and for labels.' },
  error: { title: 'Error', help: 'Shows the prediction minus the reference.' },
  residual: {
    title: 'Residual',
    help: 'Shows by how much the prediction misses the equation; it slows training a little.',
  },
  weights: {
    title: 'Point weights',
    help: "Shows log(N·ω), each point's weight against the plain 1/N, and which points are easy (EL) or hard (HL).",
  },
};

/** What a layer's numbers are, given the name of the field on show. */
export const quantityOf = (layer: Layer, field: string): string =>
  ({
    prediction: field,
    reference: `true ${field}`,
    error: `${field} − true ${field}`,
    residual: 'r',
    weights: 'log(N·ω)',
  })[layer];

/** On a narrow screen the pictures are grouped by layer. */
export const orderOf = (layer: Layer): CSSProperties => ({ '--order': 1 + LAYERS.indexOf(layer) }) as CSSProperties;

export function axisOf({ coordinates }: Problem, axis: number): Axis {
  const { name, lower, upper } = coordinates[axis];
  return { name, range: [lower, upper] };
}

export const axesOf = (problem: Problem, { axes }: View): Axis[] => axes.map((axis) => axisOf(problem, axis));

/** A domain more slender than this is stretched, or nothing in it could be seen. */
const MAX_ASPECT = 6;

/** A field's true width over its height, where both of its axes are space. */
export function aspectOf(problem: Problem, view: View): number | undefined {
  if (isCurve(view) || view.axes.some((axis) => axis === problem.timeAxis)) return undefined;
  const [width, height] = axesOf(problem, view).map(({ range: [lower, upper] }) => upper - lower);
  return Math.max(width / height, height / width) <= MAX_ASPECT ? width / height : undefined;
}

/** The layers that compare with the reference are left out where there is none. */
export const availableLayers = (frame: Frame | null): Layer[] =>
  LAYERS.filter(
    (layer) => (layer !== 'reference' && layer !== 'error') || !frame?.runs.every(({ picture }) => !picture.reference),
  );

function gridOf(problem: Problem, picture: Picture, layer: Layer): Grid | null {
  const { prediction, reference } = picture;
  if (layer === 'weights') return weightGrid(problem, picture);
  if (layer !== 'error') return picture[layer];
  return reference && { ...prediction, values: prediction.values.map((value, cell) => value - reference.values[cell]) };
}

export interface LayerPictures {
  /** For each run; null where it has none. */
  grids: (Grid | null)[];
  scale: ColourScale;
}

const extentOf = (grids: (Grid | null)[]): [number, number] =>
  extent(grids.flatMap((grid) => (grid ? [grid.values] : [])));

export function layerOf(state: Shown & { frame: Frame }, layer: Layer): LayerPictures {
  const pictures = state.frame.runs.map(({ picture }) => picture);
  const grids = pictures.map((picture, run) => gridOf(problemShown(state, run), picture, layer));
  if (layer === 'weights') return { grids, scale: weightScale(pictures, grids) };
  if (layer === 'error') return { grids, scale: diverging('error', extentOf(grids)) };
  if (layer === 'residual') {
    const signed = problemShown(state, 0).terms[0].residuals.length === 1;
    return { grids, scale: (signed ? diverging : scaleFor)('residual', extentOf(grids)) };
  }
  // The reference fixes the scale of both, so that it holds still and equal colours mean equal values.
  return {
    grids,
    scale: scaleFor('value', extentOf(pictures.map(({ reference, prediction }) => reference ?? prediction))),
  };
}
