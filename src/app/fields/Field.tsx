import type { CSSProperties, KeyboardEvent, ReactNode } from 'react';
import { usesLabels } from '../../train/settings';
import type { Grid, Picture } from '../../worker/protocol';
import type { ColourScale } from '../plot/colours';
import { Dots } from '../plot/Dots';
import { EnlargeButton } from '../plot/EnlargeButton';
import { type Area, pathThrough, Plot, pointerShares } from '../plot/Plot';
import { centres, clamp, padded } from '../plot/ranges';
import { Raster } from '../plot/Raster';
import { isCurve } from '../state/slice';
import { getState, type Layer, setState, useStore } from '../state/store';
import { runLetter } from '../ui/format';
import { runColour } from '../ui/RunName';
import { useLevel } from '../weighting/level';
import { clickField } from './click';
import { CutLine } from './CutLine';
import { dotsOn } from './dots';
import { LabelMarks } from './LabelMarks';
import { axesOf, LAYER_TEXTS, orderOf } from './layers';
import { ReadOut } from './ReadOut';

interface Props {
  run: number;
  layer: Layer;
  picture: Picture;
  grid: Grid | null;
  scale: ColourScale;
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

/** The arrow keys stand in for the pointer, and Enter for a click. */
function onKey(event: KeyboardEvent, run: number): void {
  const [across, up] = getState().pointer ?? [0.5, 0.5];
  const arrow = ARROWS[event.key];
  if (arrow) setState({ pointer: [clamp(across + arrow[0] / 40), clamp(up + arrow[1] / 40)] });
  else if (event.key === 'Enter') clickField(run, [across, up]);
  else return;
  event.preventDefault();
}

/** One layer of one run: a heatmap, or a curve where the problem has one coordinate. */
export function Field({ run, layer, picture, grid, scale }: Props): ReactNode {
  const problem = useStore((state) => state.problem);
  const overlays = useStore((state) => state.overlays);
  const level = useLevel(run, 0);
  const style = { ...orderOf(layer), '--colour': runColour(run) } as CSSProperties;
  if (!grid)
    return (
      <p className="field blank caption" style={style}>
        {layer === 'residual' ? '' : 'No reference'}
      </p>
    );

  const name = `${LAYER_TEXTS[layer].title} of run ${runLetter(run)}`;
  const curve = isCurve(picture.view);
  const [x, up] = axesOf(problem, picture.view);
  const y = curve ? { name: '', range: padded(scale.range) } : up;
  const line = ({ values }: Grid, area: Area): string => pathThrough(centres(grid.columns, x.range), values, area);
  const dotted = layer === 'weights' || (layer !== 'reference' && overlays.some((overlay) => overlay !== 'labelled'));
  return (
    <div className="field" data-layer={layer} data-letter={runLetter(run)} style={style}>
      <Plot
        label={name}
        {...{ x, y }}
        ruled={curve}
        tabIndex={0}
        aria-roledescription={`field; arrow keys read values, Enter ${usesLabels(picture.settings) ? 'adds or removes a sample' : 'moves the cut'}`}
        onPointerMove={(event) => setState({ pointer: pointerShares(event) })}
        onPointerLeave={() => setState({ pointer: null })}
        onBlur={() => setState({ pointer: null })}
        onClick={(event) => clickField(run, pointerShares(event))}
        onKeyDown={(event) => onKey(event, run)}
        under={(area) => (
          <>
            {!curve && <Raster {...{ grid, scale }} />}
            {dotted && (
              <Dots area={area} sets={dotsOn(problem, picture, layer === 'weights' ? level : null, overlays, area)} />
            )}
            <ReadOut grid={grid} axes={curve ? [x] : [x, y]} withPlace={layer === 'prediction'} />
          </>
        )}
      >
        {(area) => (
          <>
            {curve && layer === 'prediction' && picture.reference && (
              <path className="line reference" d={line(picture.reference, area)} />
            )}
            {curve && layer !== 'weights' && <path className="line" stroke={runColour(run)} d={line(grid, area)} />}
            {!curve && layer === 'prediction' && <CutLine area={area} />}
            {overlays.includes('labelled') && (curve ? layer === 'prediction' : layer !== 'weights') && (
              <LabelMarks {...{ picture, area }} />
            )}
          </>
        )}
      </Plot>
      <EnlargeButton figureId={{ kind: 'field', run, layer }} name={name} />
    </div>
  );
}
