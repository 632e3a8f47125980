import type { ReactNode } from 'react';
import { LAYERS, OVERLAYS } from '../../lessons/views';
import { look, toggleLayer } from '../state/look';
import { fieldLabels } from '../state/slice';
import { type Overlay, setState, toggled, useStore } from '../state/store';
import { Segmented } from '../ui/Segmented';
import { LAYER_TEXTS } from './layers';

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
  const choices = LAYERS.map((value) => ({
    value,
    text: value === 'weights' ? 'Weights' : LAYER_TEXTS[value].title,
    help: LAYER_TEXTS[value].help,
  }));
  return (
    <Segmented
      label="Fields on show"
      choices={choices}
      chosen={useStore((state) => state.layers)}
      onChoose={toggleLayer}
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
  return (
    <div className="row">
      <span className="caption">Points</span>
      <Segmented
        label="Points on show"
        choices={OVERLAYS.map((value) => ({ value, ...OVERLAY_TEXTS[value] }))}
        chosen={overlays}
        onChoose={(overlay) => setState({ overlays: toggled(overlays, overlay) })}
      />
    </div>
  );
}
