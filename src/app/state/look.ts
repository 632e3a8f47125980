/** Changes what the page is looking at. The runs are not affected. */
import { LAYERS } from '../../lessons/views';
import type { View } from '../../worker/protocol';
import { session } from './session';
import { attempt, getState, type Layer, setState, toggled } from './store';

export function look(change: Partial<View>): void {
  if (getState().requested) return;
  const view = { ...getState().view, ...change };
  setState({ view });
  attempt(() => session.look(view));
}

/** Moves the slice, or the cut, along one coordinate. */
export const moveThrough = (axis: number, value: number): void =>
  look({ through: getState().view.through.with(axis, value) });

export function toggleLayer(layer: Layer): void {
  const chosen = toggled(getState().layers, layer);
  if (chosen.length === 0) return;
  setState({ layers: LAYERS.filter((name) => chosen.includes(name)) });
  if (layer === 'residual') look({ residual: chosen.includes(layer) });
}
