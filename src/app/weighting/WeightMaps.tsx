import type { ReactNode } from 'react';
import type { TermPicture } from '../../worker/protocol';
import { problemShown } from '../compare/shown';
import { dotsOn } from '../fields/dots';
import { aspectOf, axesOf } from '../fields/layers';
import { ColourBar } from '../plot/ColourBar';
import { Dots } from '../plot/Dots';
import { Panel } from '../plot/Panel';
import { type Area, Plot } from '../plot/Plot';
import { diverging, extent, padded } from '../plot/ranges';
import { Raster } from '../plot/Raster';
import { isCurve } from '../state/slice';
import { useStore } from '../state/store';
import { byClass } from './classes';
import { ClassLegend } from './ClassLegend';
import { useLevel } from './level';
import { spread, weightGrid, weightScale } from './spread';
import { unroll } from './unroll';

/** One run's weights and classes: over the domain, and along each condition. */
export function WeightMaps({ run }: { run: number }): ReactNode {
  const picture = useStore((state) => state.frame?.runs[run]?.picture);
  const problem = useStore((state) => problemShown(state, run));
  const level = useLevel(run, 0);
  if (!picture) return null;
  const grid = weightGrid(problem, picture);
  const scale = weightScale([picture], [grid]);
  const curve = isCurve(picture.view);
  const [x, y] = axesOf(problem, picture.view);
  const conditioned = picture.terms.length > 1;
  const under = (area: Area): ReactNode => (
    <>
      {!curve && <Raster {...{ grid, scale }} />}
      <Dots area={area} sets={dotsOn(problem, picture, level, [], area)} />
    </>
  );
  return (
    <>
      <Panel
        title="log(N·ω) over the domain"
        figureId={{ kind: 'field', run, layer: 'weights' }}
        caption={<ClassLegend spelt />}
      >
        {!curve && <ColourBar scale={scale} />}
        <Plot
          label="Weights of the equation's points"
          x={x}
          y={curve ? { name: '', range: padded(scale.range) } : y}
          ruled={curve}
          aspect={aspectOf(problem, picture.view)}
          under={under}
        />
      </Panel>
      <Panel
        title="log(N·ω) along each condition"
        figureId={conditioned ? { kind: 'conditions', run } : undefined}
        className="strips"
        caption={
          conditioned ? 'Hard points are in the upper row, and easy ones in the lower.' : 'This problem has none.'
        }
      >
        {picture.terms.map((shown, term) => term > 0 && <Strip key={term} {...{ run, term, shown }} />)}
      </Panel>
    </>
  );
}

function Strip({
  run,
  term,
  shown: { points, logWeights, squaredResiduals },
}: {
  run: number;
  term: number;
  shown: TermPicture;
}): ReactNode {
  const problem = useStore((state) => problemShown(state, run));
  const level = useLevel(run, term);
  const { name, region } = problem.terms[term];
  const { x, xs } = unroll(problem, region, points);
  const grid = spread(xs, null, logWeights, [x.range]);
  const scale = diverging('weight', extent([grid.values]));
  const heights = squaredResiduals.map((square) => (square <= level ? 0.28 : 0.72));
  return (
    <div className="strip">
      <div>
        <span>{name}</span>
        {logWeights ? <ColourBar scale={scale} /> : <span className="caption">not weighted</span>}
      </div>
      <Plot
        label={`Weights of the points ${name}`}
        x={x}
        y={{ name: '', range: [0, 1], bare: true }}
        under={(area) => (
          <>
            <Raster {...{ grid, scale }} />
            <Dots area={area} sets={byClass(xs, heights, squaredResiduals, level, xs.length > 400 ? 2 : 3.6)} />
          </>
        )}
      />
    </div>
  );
}
