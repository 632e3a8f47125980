import { type ReactNode, useState } from 'react';
import { axisTitle, type Band, bandOf, cellName, type Row } from '../../sweep/report';
import { comparedAxis, type Sweep } from '../../sweep/sweep';
import { MAX_RUNS } from '../../experiment/experiment';
import { colourAt } from '../plot/colours';
import { LineKey } from '../plot/Legend';
import { Panel } from '../plot/Panel';
import { type Area, pathThrough, Plot } from '../plot/Plot';
import { extent, padded } from '../plot/ranges';
import { useTheme } from '../state/theme';
import { runColour } from '../ui/RunName';
import { Segmented } from '../ui/Segmented';

const TITLES = { loss: 'Unweighted loss', nrmse: 'Error (NRMSE)' } as const;

const logs = (values: number[]): number[] => values.map(Math.log10);

const outline = ({ iteration, low, high }: Band, area: Area): string =>
  pathThrough([...iteration, ...iteration.toReversed()], logs([...high, ...low.toReversed()]), area);

/** Median curves with a band. Of a grid it shows the cells at one value of the other setting. */
export function Bands({ sweep, rows }: { sweep: Sweep; rows: Row[] }): ReactNode {
  const theme = useTheme();
  const other = sweep.axes.length === 2 && rows.length > MAX_RUNS ? 1 - comparedAxis(sweep.axes) : null;
  const [at, setAt] = useState(0);
  const shown = rows.filter(
    ({ values }) => other === null || values.length === 0 || values[other] === sweep.axes[other].values[at],
  );
  const colour = (k: number): string =>
    shown.length <= MAX_RUNS ? runColour(k) : colourAt('sequential', theme, 0.15 + (0.7 * k) / shown.length);
  const panels = (['loss', 'nrmse'] as const).map((series) => {
    const bands = shown.map(({ runs }) => bandOf(runs, series));
    const last = Math.max(0, ...bands.map(({ iteration }) => iteration.at(-1) ?? 0));
    if (last === 0 && series === 'nrmse') return null;
    const [lower, upper] = extent(bands.flatMap(({ low, high }) => [logs(low), logs(high)]));
    // The axis has ticks at whole decades only, and needs two of them.
    const range = padded(upper - lower < 2 ? [Math.floor(lower), Math.floor(upper) + 1] : [lower, upper], 0.04);
    return (
      <Panel key={series} title={`${TITLES[series]} by iteration`}>
        <Plot
          label={`${TITLES[series]}, median over the seeds`}
          x={{ name: '', range: [0, last || Math.max(...shown.map(({ settings }) => settings.steps))] }}
          y={{ name: '', range, decades: true }}
          ruled
        >
          {(area) =>
            bands.map((band, k) => (
              <g key={k}>
                <path d={outline(band, area)} fill={colour(k)} opacity={0.16} />
                <path className="line" stroke={colour(k)} d={pathThrough(band.iteration, logs(band.median), area)} />
              </g>
            ))
          }
        </Plot>
      </Panel>
    );
  });
  return (
    <div className="stack bands">
      <div className="panels">{panels}</div>
      <div className="row">
        {other !== null && (
          <Segmented
            label={`Curves at one ${axisTitle(sweep.axes[other].name)}`}
            choices={sweep.axes[other].values.map((text, value) => ({
              value,
              text: `${axisTitle(sweep.axes[other].name)} ${text}`,
              help: 'Shows the curves of the cells with this value.',
            }))}
            chosen={[at]}
            onChoose={setAt}
          />
        )}
        <div className="legend">
          {shown.map((row, k) => (
            <LineKey key={row.index} colour={colour(k)}>
              {cellName(sweep, row)}
            </LineKey>
          ))}
        </div>
      </div>
      <p className="caption">
        Medians over the seeds, with a band from 10% to 90%. A run that has stopped holds its last value.
      </p>
    </div>
  );
}
