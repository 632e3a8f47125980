import { type ReactNode, useState } from 'react';
import { cellName, failuresText, ratioText, type Row } from '../../sweep/report';
import { type Comparison, type Measure, MEASURES, medianOf } from '../../sweep/statistics';
import { VerdictText } from '../ui/VerdictText';
import { measureText, medianText, opensMedian } from './figures';
import { openMedianRun, openRun } from './openRun';
import type { Definition } from './store';

/** So many seeds have a button of their own. */
const SHOWN_SEEDS = 10;
const WIDTH = 120;

/** A ratio and its interval on a log scale, about the line of no difference. `reach` is the largest |log| on show. */
function Interval({ comparison: { ratio, interval }, reach }: { comparison: Comparison; reach: number }): ReactNode {
  const x = (value: number): number => WIDTH / 2 + ((WIDTH / 2 - 4) * Math.log(value)) / reach;
  return (
    <svg className="interval" width={WIDTH} height={16} aria-hidden>
      <path className="one" d={`M${WIDTH / 2} 0v16`} />
      {interval && <path d={`M${x(interval[0])} 8H${x(interval[1])}`} />}
      <circle cx={x(ratio)} cy={8} r={3} />
    </svg>
  );
}

interface Props {
  definition: Definition;
  rows: Row[];
  measure: Measure;
  /** Those that have a column. */
  measures: Measure[];
}

export function Table({ definition, rows, measure, measures }: Props): ReactNode {
  const { sweep } = definition;
  const [order, setOrder] = useState<{ by: Measure | 'cell' | 'ratio'; sign: number }>({ by: 'cell', sign: 1 });
  const comparisons = rows.map((row) => row.comparison(measure));
  const ends = comparisons.flatMap((each) => (each ? (each.interval ?? [each.ratio]) : []));
  const reach = Math.max(0.1, ...ends.map((end) => Math.abs(Math.log(end))));
  const { by, sign } = order;
  const keys = rows.map(({ index, runs }) =>
    by === 'cell' ? index : by === 'ratio' ? (comparisons[index]?.ratio ?? 1) : (medianOf(runs, by) ?? Infinity),
  );
  const heading = (column: typeof by, title: ReactNode, span = 1): ReactNode => (
    <th
      key={column}
      scope="col"
      colSpan={span}
      className={column}
      aria-sort={by !== column ? undefined : sign > 0 ? 'ascending' : 'descending'}
    >
      <button
        type="button"
        aria-description="Sorts the rows by this column."
        onClick={() => setOrder({ by: column, sign: by === column ? -sign : 1 })}
      >
        {title}
      </button>
    </th>
  );
  const line = (row: Row): ReactNode => {
    const comparison = comparisons[row.index];
    return (
      <tr key={row.index}>
        <th scope="row">
          <button
            type="button"
            aria-description={opensMedian(measure)}
            onClick={() => openMedianRun(definition, row, measure)}
          >
            {cellName(sweep, row)}
          </button>
        </th>
        <td className="ratio">
          {comparison ? <VerdictText verdict={comparison.verdict} /> : row.baseline === null && 'baseline'}
        </td>
        <td>{comparison && ratioText(comparison)}</td>
        <td>{comparison && <Interval {...{ comparison, reach }} />}</td>
        {measures.map((each) => (
          <td key={each}>
            <button
              type="button"
              className="median"
              aria-description={opensMedian(each)}
              onClick={() => openMedianRun(definition, row, each)}
            >
              {medianText(row, each)}
            </button>
          </td>
        ))}
        <td className="runs">
          {row.runs.slice(0, SHOWN_SEEDS).map(({ seed, outcome }) => (
            <button
              key={seed}
              type="button"
              className={outcome.stop === 'diverged' ? 'diverged' : undefined}
              aria-label={`Seed ${outcome.seed} of ${cellName(sweep, row)}`}
              aria-description={`Opens this run, whose ${MEASURES[measure]} is ${measureText(outcome.stop === 'diverged' ? Infinity : outcome[measure], measure)}.`}
              onClick={() => openRun(definition, row, seed)}
            >
              {outcome.seed}
            </button>
          ))}
          {row.runs.length > SHOWN_SEEDS && ` of ${row.runs.length}`}{' '}
          <span className="diverged">{failuresText(row.tally)}</span>
        </td>
      </tr>
    );
  };
  return (
    <div className="scroller" tabIndex={0} role="group" aria-label="Medians and verdicts">
      <table className="sweep-table">
        <thead>
          <tr>
            {heading('cell', 'Cell')}
            {heading('ratio', `${MEASURES[measure]} over the baseline's, with its 95% interval`, 3)}
            {measures.map((each) =>
              heading(
                each,
                <>
                  <span className="caption">Median</span> {MEASURES[each]}
                </>,
              ),
            )}
            <th scope="col" className="runs">
              Seeds
            </th>
          </tr>
        </thead>
        <tbody>{rows.toSorted((a, b) => sign * (keys[a.index] - keys[b.index]) || 0).map(line)}</tbody>
      </table>
    </div>
  );
}
