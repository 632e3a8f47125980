import './fields.css';
import { type CSSProperties, Fragment, type ReactNode, useMemo } from 'react';
import { Comparisons } from '../compare/Comparisons';
import { RunHead } from '../compare/RunHead';
import { ColourBar } from '../plot/ColourBar';
import { Part } from '../shell/Part';
import { fieldLabels, isCurve } from '../state/slice';
import { getState, useStore } from '../state/store';
import { count } from '../ui/format';
import { ClassLegend } from '../weighting/ClassLegend';
import { Field } from './Field';
import { availableLayers, LAYER_TEXTS, layerOf, orderOf, quantityOf } from './layers';
import { FieldPicker, LayerPicker, OverlayPicker } from './pickers';
import { SliceControls } from './SliceControls';

export function Fields(): ReactNode {
  const alone = useStore((state) => state.settings.length === 1);
  return (
    <section className={`card stack fields ${alone ? 'alone' : ''}`} aria-label="Fields">
      <header className="card-head">
        <Part name="compare">
          <Comparisons />
        </Part>
        <Part name="layers">
          <div className="row tools">
            <LayerPicker />
            <OverlayPicker />
          </div>
        </Part>
      </header>
      <SliceControls />
      <Matrix />
    </section>
  );
}

/** Every run against every layer. The stylesheet decides which of the two goes across. */
function Matrix(): ReactNode {
  const frame = useStore((state) => state.frame);
  const problem = useStore((state) => state.problem);
  const labels = useStore((state) => state.labels);
  const chosen = useStore((state) => state.layers);
  const view = useStore((state) => state.view);
  const layers = useMemo(
    () =>
      availableLayers(frame)
        .filter((layer) => chosen.includes(layer))
        .map((layer) => ({ layer, pictures: frame && layerOf({ ...getState(), frame }, layer) })),
    [chosen, frame],
  );
  const measuredAt = useStore((state) => state.experiment.configs[0].reference?.points.count);
  const field = fieldLabels(problem)[view.field];
  const notice = frame?.runs.find((run) => run.referenceNotice)?.referenceNotice;
  return (
    <>
      <div
        className={`matrix ${labels.length > 2 ? 'many' : ''} ${isCurve(view) ? 'curves-only' : ''}`}
        style={{ '--runs': labels.length, '--layers': Math.max(1, layers.length) } as CSSProperties}
      >
        <FieldPicker />
        {layers.map(({ layer, pictures }) => (
          <div key={layer} className="layer-head" style={orderOf(layer)}>
            <div>
              <h3>{LAYER_TEXTS[layer].title}</h3>
              <span className="caption">{quantityOf(layer, field)}</span>
            </div>
            <div>
              {pictures && !isCurve(view) && <ColourBar scale={pictures.scale} />}
              {layer === 'weights' && <ClassLegend />}
            </div>
          </div>
        ))}
        {labels.map((_, run) => (
          <Fragment key={run}>
            <RunHead run={run} />
            {layers.map(({ layer, pictures }) =>
              frame && pictures ? (
                <Field
                  key={layer}
                  {...{ run, layer }}
                  picture={frame.runs[run].picture}
                  grid={pictures.grids[run]}
                  scale={pictures.scale}
                />
              ) : (
                <div key={layer} className="field blank" style={orderOf(layer)} />
              ),
            )}
          </Fragment>
        ))}
      </div>
      {notice && <p className="caption">{notice}</p>}
      {measuredAt && !notice && (
        <p className="caption">Errors are measured at the {count(measuredAt)} points of your reference.</p>
      )}
    </>
  );
}
