import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { OVERLAYS } from '../../lessons/views';
import { usesLabels } from '../../train/settings';
import { look, toggleLayer } from '../state/look';
import { fieldLabels } from '../state/slice';
import { type Layer, type Overlay, setState, toggled, useStore } from '../state/store';
import { Segmented } from '../ui/Segmented';
import { availableLayers, LAYER_TEXTS } from './layers';

/** Which unknown or output is on show. It stands in the corner of the matrix, which is empty if there is no choice. */
export function FieldPicker(): ReactNode {
  const fields = fieldLabels(useStore((state) => state.problem));
  const field = useStore((state) => state.view.field);
  if (fields.length === 1) return <div />;
  const choices = fields.map((text, value) => ({
    value,
    text,
    help: `Shows ${text} in the fields and along the cut.`,
  }));
  return <Segmented label="Field" choices={choices} chosen={[field]} onChoose={(field) => look({ field })} />;
}

export function LayerPicker(): ReactNode {
  const available = useStore(useShallow((state) => availableLayers(state.frame)));
  const chosen = useStore((state) => state.layers).filter((layer) => available.includes(layer));
  const isLast = (layer: Layer): boolean => chosen.length === 1 && chosen[0] === layer;
  const choices = available.map((value) => ({
    value,
    text: value === 'weights' ? 'Weights' : LAYER_TEXTS[value].title,
    help: `${LAYER_TEXTS[value].help}${isLast(value) ? ' It stays while it is the only one.' : ''}`,
  }));
  return (
    <Segmented
      label="Fields on show"
      {...{ choices, chosen }}
      onChoose={(layer) => isLast(layer) || toggleLayer(layer)}
    />
  );
}

const OVERLAY_TEXTS: Record<Overlay, { text: string; help: string }> = {
  equation: { text: 'Equation', help: 'Marks the points at which the equation is enforced.' },
  conditions: { text: 'Condition', help: 'Marks the points at which the conditions are enforced.' },
  labelled: { text: 'Labelled', help: 'Marks the samples of the true solution that a run is shown.' },
};

export function OverlayPicker(): ReactNode {
  const overlays = useStore((state) => state.overlays);
  const exist: Record<Overlay, boolean> = {
    equation: true,
    conditions: useStore((state) => state.problem.terms.length > 1),
    labelled: useStore((state) => state.settings.some(usesLabels)),
  };
  return (
    <div className="row">
      <span className="caption">Points</span>
      <Segmented
        toggles
        label="Points on show"
        choices={OVERLAYS.filter((value) => exist[value]).map((value) => ({ value, ...OVERLAY_TEXTS[value] }))}
        chosen={overlays}
        onChoose={(overlay) => setState({ overlays: toggled(overlays, overlay) })}
      />
    </div>
  );
}
