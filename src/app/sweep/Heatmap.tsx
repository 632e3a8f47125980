import type { ReactNode } from 'react';
import { axisTitle, type Row } from '../../sweep/report';
import { type Measure, MEASURES, medianOf } from '../../sweep/statistics';
import { colourAt } from '../plot/colours';
import { Panel } from '../plot/Panel';
import { extent, type Interval, shareOf } from '../plot/ranges';
import { useTheme } from '../state/theme';
import { medianText, opensMedian } from './figures';
import { openMedianRun } from './openRun';
import type { Definition } from './store';

const MARKS = { better: ' ▼', worse: ' ▲', 'no clear difference': '' };

/** The median of a measure over two settings, on a log scale of colour. */
export function Heatmap({
  definition,
  rows,
  measure,
}: {
  definition: Definition;
  rows: Row[];
  measure: Measure;
}): ReactNode {
  const theme = useTheme();
  const [down, across] = definition.sweep.axes;
  const grid = rows.filter(({ values }) => values.length === 2);
  const levels = grid.map(({ runs }) => Math.log(medianOf(runs, measure) ?? NaN));
  // At least a factor of three, or the colours would make much of a difference that is noise.
  const [lowest, highest] = extent([levels]);
  const range: Interval = [lowest, Math.max(highest, lowest + Math.log(3))];
  const cell = (index: number): ReactNode => {
    const row = grid[index];
    // Text is legible in black above the middle of viridis, and in white below it.
    const share = 1 - (shareOf(levels[index], range) || 0);
    const style = { background: colourAt('sequential', theme, share), color: share > 0.45 ? '#000' : '#fff' };
    const verdict = row.comparison(measure)?.verdict;
    return (
      <td key={index}>
        <button
          type="button"
          style={Number.isFinite(levels[index]) ? style : undefined}
          aria-description={opensMedian(measure)}
          onClick={() => openMedianRun(definition, row, measure)}
        >
          {medianText(row, measure)}
          {verdict && MARKS[verdict]}
        </button>
      </td>
    );
  };
  return (
    <Panel
      title={`Median ${MEASURES[measure]}`}
      className="heatmap"
      caption="Brighter is lower. ▼ is clearly better than its baseline, and ▲ clearly worse."
    >
      <div className="scroller">
        <table>
          <thead>
            <tr>
              <th scope="col">
                {axisTitle(down.name)} \ {axisTitle(across.name)}
              </th>
              {across.values.map((value) => (
                <th key={value} scope="col">
                  {value}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {down.values.map((value, line) => (
              <tr key={value}>
                <th scope="row">{value}</th>
                {across.values.map((_, column) => cell(line * across.values.length + column))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Panel>
  );
}
