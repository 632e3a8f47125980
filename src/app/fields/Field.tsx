import { least } from 'd3-array';
import { type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactNode, useRef } from 'react';
import type { Grid, Picture } from '../../worker/protocol';
import { problemShown } from '../compare/shown';
import type { ColourScale } from '../plot/colours';
import { Dots } from '../plot/Dots';
import { EnlargeButton } from '../plot/EnlargeButton';
import { type Area, pathThrough, Plot, pointerShares } from '../plot/Plot';
import { centres, clamp, padded, shareOf } from '../plot/ranges';
import { Raster } from '../plot/Raster';
import { isCurve } from '../state/slice';
import { getState, type Layer, setState, useStore } from '../state/store';
import { runLetter } from '../ui/format';
import { runColour } from '../ui/RunName';
import { useLevel } from '../weighting/level';
import { clickAction, clickField } from './click';
import { CutLine } from './CutLine';
import { dotsOn, showsDots } from './dots';
import { aspectOf, axesOf, LAYER_TEXTS, orderOf } from './layers';
import { ReadOut } from './ReadOut';
import { type SampleMark, sampleMarks, showsSamples } from './samples';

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

/** How many presses of an arrow key cross a field. */
const KEY_STEPS = 40;
/** A click within this many pixels of a sample's mark means that sample. */
const REACH = { mouse: 7, finger: 13 };

const follow = (event: PointerEvent): void => setState({ pointer: pointerShares(event) });
const forget = (): void => setState({ pointer: null });

/** One layer of one run: a heatmap, or a curve where the problem has one coordinate. */
export function Field({ run, layer, picture, grid, scale }: Props): ReactNode {
  const problem = useStore((state) => problemShown(state, run));
  const overlays = useStore((state) => state.overlays);
  const level = useLevel(run, 0);
  const action = useStore((state) => clickAction(state, run, layer));
  const reach = useRef(REACH.mouse);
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
  const marks = showsSamples(picture.view, layer, overlays) ? sampleMarks(problem, picture) : [];
  const click = (area: Element, [across, up]: [number, number], pixels: number): void => {
    const distance = (mark: SampleMark): number =>
      Math.hypot(
        (shareOf(mark.x, x.range) - across) * area.clientWidth,
        (shareOf(mark.y, y.range) - up) * area.clientHeight,
      );
    const hit = least(
      marks.filter((mark) => mark.near && distance(mark) <= pixels),
      distance,
    );
    clickField(run, layer, picture, [across, up], hit?.point);
  };
  /** The arrow keys stand in for the pointer, and Enter for a click that reaches between their steps. */
  const onKey = (event: KeyboardEvent): void => {
    const { key, currentTarget: area } = event;
    const [across, up] = getState().pointer ?? [0.5, 0.5];
    const arrow = ARROWS[key];
    if (arrow) setState({ pointer: [clamp(across + arrow[0] / KEY_STEPS), clamp(up + arrow[1] / KEY_STEPS)] });
    else if (key === 'Enter') click(area, [across, up], Math.hypot(area.clientWidth, area.clientHeight) / KEY_STEPS);
    else return;
    event.preventDefault();
  };
  return (
    <div className="field" data-layer={layer} style={style}>
      <Plot
        label={name}
        {...{ x, y }}
        ruled={curve}
        aspect={aspectOf(problem, picture.view)}
        corner={<EnlargeButton figureId={{ kind: 'field', run, layer }} name={name} />}
        data-letter={runLetter(run)}
        tabIndex={0}
        aria-roledescription={`field; arrow keys read values${action ? `, Enter ${action}` : ''}`}
        onPointerDown={(event) => {
          reach.current = event.pointerType === 'mouse' ? REACH.mouse : REACH.finger;
          follow(event);
        }}
        onPointerMove={follow}
        // A finger leaves as it lifts, which is when the value can be read.
        onPointerLeave={({ pointerType }) => pointerType !== 'touch' && forget()}
        onPointerCancel={forget}
        onBlur={({ relatedTarget }) => !relatedTarget?.matches('.field .area') && forget()}
        onClick={(event) => click(event.currentTarget, pointerShares(event), reach.current)}
        onKeyDown={onKey}
        under={(area) => (
          <>
            {!curve && <Raster {...{ grid, scale }} />}
            {showsDots(layer, overlays) && (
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
            {marks.map((mark, index) => (
              <circle
                key={index}
                className={`sample ${mark.near ? '' : 'far'}`}
                cx={area.x(mark.x)}
                cy={area.y(mark.y)}
                r={(area.height > 110 ? 4 : 3) * (mark.near ? 1 : 0.65)}
              />
            ))}
          </>
        )}
      </Plot>
    </div>
  );
}
