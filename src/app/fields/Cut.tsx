import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import type { Frame } from '../../worker/protocol';
import { problemShown } from '../compare/shown';
import { EnlargeButton } from '../plot/EnlargeButton';
import { LineKey } from '../plot/Legend';
import { pathThrough, Plot } from '../plot/Plot';
import { extent, padded } from '../plot/ranges';
import { look } from '../state/look';
import { acrossCut, fieldLabels, isCurve } from '../state/slice';
import { useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Card } from '../ui/Card';
import { runLetter } from '../ui/format';
import { runColour } from '../ui/RunName';
import { CoordinateSlider } from './CoordinateSlider';
import { axisOf } from './layers';

/** Every run's prediction against the reference, along a line through the fields. */
export function Cut(): ReactNode {
  const view = useStore((state) => state.view);
  const labels = useStore((state) => state.labels);
  const scored = useStore((state) => state.frame?.runs.some(({ picture }) => picture.cut.reference));
  const tools = (
    <>
      {!isCurve(view) && (
        <>
          <CoordinateSlider axis={acrossCut(view)} moves="cut" />
          <Button
            icon="turn"
            label="Turn the cut"
            help="Cuts along the other coordinate."
            className="quiet enlarge"
            onClick={() => look({ cutAxis: acrossCut(view) })}
          />
        </>
      )}
      <EnlargeButton figureId={{ kind: 'cut' }} name="the cut" />
    </>
  );
  return (
    <Card title="Cut" className="cut" tools={tools}>
      <CutPlot />
      <div className="legend">
        {labels.map((_, run) => (
          <LineKey key={run} colour={runColour(run)}>
            {runLetter(run)}
          </LineKey>
        ))}
        {scored && (
          <LineKey colour="var(--ink)" dashes="4 3">
            reference
          </LineKey>
        )}
      </div>
    </Card>
  );
}

/** Wide enough for the whole slice, so that the axis holds still while the cut moves. */
const heightOf = ({ runs }: Frame): [number, number] =>
  padded(
    extent(runs.flatMap(({ picture }) => [(picture.reference ?? picture.prediction).values, picture.cut.prediction])),
  );

function CutPlot(): ReactNode {
  const frame = useStore((state) => state.frame);
  const problems = useStore(useShallow((state) => state.settings.map((_, run) => problemShown(state, run))));
  if (!frame) return <div className="plot" />;
  const { view } = frame.runs[0].picture;
  const axes = problems.map((problem) => axisOf(problem, view.cutAxis));
  const cuts = frame.runs.map(({ picture }) => picture.cut);
  return (
    <Plot
      label="Predictions along the cut"
      x={{ name: axes[0].name, range: extent(axes.map(({ range }) => range)) }}
      y={{ name: fieldLabels(problems[0])[view.field], range: heightOf(frame) }}
      ruled
    >
      {(area) => (
        <>
          {cuts.map(({ positions, prediction }, run) => (
            <path
              key={run}
              className="line"
              stroke={runColour(run)}
              style={{ strokeWidth: run === 0 ? 3 : 1.8 }}
              d={pathThrough(positions, prediction, area)}
            />
          ))}
          {cuts.map(
            ({ positions, reference }, run) =>
              reference && <path key={run} className="line reference" d={pathThrough(positions, reference, area)} />,
          )}
        </>
      )}
    </Plot>
  );
}
