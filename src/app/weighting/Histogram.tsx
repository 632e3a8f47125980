import type { KeyboardEvent, MouseEvent, ReactNode } from 'react';
import { Panel } from '../plot/Panel';
import { type Area, Plot, pointerShares } from '../plot/Plot';
import { clamp, type Interval, roundUp, valueAt } from '../plot/ranges';
import { useDrag } from '../ui/useDrag';
import { withTerm } from '../settings/terms';
import { edit } from '../state/edit';
import { getState, useStore } from '../state/store';
import { short } from '../ui/format';
import { binCounts, BINS, decadesOf } from './bins';
import { useLevel } from './level';
import { countsText, splitAt } from './update';

const KEYS: Record<string, number> = {
  ArrowLeft: -0.1,
  ArrowDown: -0.1,
  ArrowRight: 0.1,
  ArrowUp: 0.1,
  PageDown: -1,
  PageUp: 1,
};

/** A term's squared residuals, parted into EL and HL by the line at e. The whole plot is a slider for e. */
export function Histogram({ run, term, movable }: { run: number; term: number; movable: boolean }): ReactNode {
  const shown = useStore((state) => state.frame?.runs[run]);
  const points = shown?.picture.terms[term];
  const decades: Interval = points ? decadesOf(shown, term) : [0, 1];
  const present = useStore((state) => state.view.iteration === null);
  const level = useLevel(run, term);
  const setExponent = (wanted: number): void => {
    const value = Number((10 ** clamp(wanted, ...decades)).toPrecision(2));
    edit(({ e }) => ({ e: withTerm(e, term, getState().problem.terms.length, value) }), run);
  };
  const follow = (event: MouseEvent): void => setExponent(valueAt(pointerShares(event)[0], decades));
  const drag = useDrag('x', follow);
  if (!points) return null;
  const counts = binCounts(points.squaredResiduals, decades);
  const exponent = clamp(Math.log10(level), ...decades);
  const nudge = (event: KeyboardEvent): void => {
    if (!(event.key in KEYS)) return;
    event.preventDefault();
    setExponent(exponent + KEYS[event.key]);
  };
  const slider = {
    role: 'slider',
    tabIndex: 0,
    'aria-valuemin': decades[0],
    'aria-valuemax': decades[1],
    'aria-valuenow': exponent,
    'aria-valuetext': short(level),
    ...drag,
    onClick: follow,
    onKeyDown: nudge,
  };
  const draw = ({ x, y, width, height }: Area): ReactNode => {
    const bars = counts
      .map((value, bin) => `M${(bin * width) / BINS} ${height}V${y(value)}h${width / BINS - 0.8}V${height}`)
      .join('');
    const at = x(exponent);
    return (
      <>
        <path d={bars} fill="var(--hard)" opacity={0.82} />
        <svg width={at} height={height}>
          <rect width={at} height={height} fill="var(--surface)" />
          <path d={bars} fill="var(--easy)" />
        </svg>
        <g className="level" transform={`translate(${at})`}>
          <line y1={20} y2={height} />
          <g transform={`translate(${clamp(at, 42, width - 42) - at})`}>
            <rect x={-42} width={84} height={20} rx={10} />
            <text y={14}>e = {short(level, 2)}</text>
          </g>
        </g>
      </>
    );
  };
  return (
    <Panel
      title="Squared residuals"
      className="histogram"
      figureId={{ kind: 'histogram', run, term }}
      caption={`${countsText(splitAt(points, level))} ${movable && present ? 'Drag e while it trains.' : ''}`}
    >
      <Plot
        label="Level e on the histogram of squared residuals"
        x={{ name: 's', range: decades, decades: true }}
        y={{ name: '', range: [0, roundUp(1.25 * Math.max(...counts, 1))] }}
        {...(movable && present && slider)}
      >
        {draw}
      </Plot>
    </Panel>
  );
}
