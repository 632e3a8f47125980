import type { ReactNode } from 'react';
import { problemShown } from '../compare/shown';
import { ColourBar } from '../plot/ColourBar';
import { Panel } from '../plot/Panel';
import { pathThrough, Plot } from '../plot/Plot';
import { Raster } from '../plot/Raster';
import { useStore } from '../state/store';
import { landscapeAxes, landscapeScale } from './figures';

/** What D would say of any value at any position along the cut. */
export function Landscape({ run }: { run: number }): ReactNode {
  const picture = useStore((state) => state.frame?.runs[run]?.picture);
  const problem = useStore((state) => problemShown(state, run));
  if (!picture?.adversary) return null;
  const { adversary, cut, view } = picture;
  const [x, y] = landscapeAxes(problem, view, adversary);
  const scale = landscapeScale(adversary);
  const traced = view.field === adversary.unknown;
  return (
    <Panel
      title="D along the cut"
      figureId={{ kind: 'landscape', run }}
      caption={`Brighter looks more real to D.${traced ? ' The solid line is G, and the dashed one the reference.' : ''}`}
      className="landscape"
    >
      <ColourBar scale={scale} />
      <Plot
        label="The discriminator's output over position and value"
        {...{ x, y }}
        under={() => <Raster grid={adversary.landscape} scale={scale} />}
      >
        {(area) =>
          traced && (
            <>
              <path className="line halo" d={pathThrough(cut.positions, cut.prediction, area)} />
              <path className="line" stroke="#fff" d={pathThrough(cut.positions, cut.prediction, area)} />
              {cut.reference && <path className="line reference" d={pathThrough(cut.positions, cut.reference, area)} />}
            </>
          )
        }
      </Plot>
    </Panel>
  );
}
