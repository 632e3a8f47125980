/** All runs' losses and errors in one figure: a pane for each quantity, a colour for each run. */
import type { Data, Layout, LayoutAxis, PlotData, Shape } from 'plotly.js';
import type { Curve } from '../../train/history';
import { settingToText } from '../../experiment/validate';
import { appliesTo, SETTINGS } from '../../train/settings';
import { iterationShown } from '../compare/shown';
import { axisStyle, type Figure, plain, runTitle, type FigureState, type Table } from '../plot/figure';
import { extent } from '../plot/ranges';
import { token } from '../state/theme';
import { short } from '../ui/format';
import { curvesToNow, ERROR_PANE, foundPane, lossPane, type Pane, seriesName } from './series';

/** Narrower than this, the panes stand over each other. */
const SIDE_BY_SIDE = 520;

/** Where a curve first reaches an iteration. */
function indexAt({ iteration }: Curve, wanted: number): number {
  const index = iteration.findIndex((value) => value >= wanted);
  return index < 0 ? iteration.length - 1 : index;
}

function tracesOf(state: FigureState, { series }: Pane, marked: boolean): Partial<PlotData>[] {
  const {
    frame,
    previousCurves,
    theme,
    curveOptions: { against },
  } = state;
  const lines = (curves: Record<string, Curve>, run: number, previous: boolean): Partial<PlotData>[] =>
    series
      .filter(({ key }) => curves[key])
      .map(({ key, name, dashes }) => ({
        x: curves[key][against],
        y: curves[key].values,
        mode: curves[key].values.length === 1 ? 'markers' : 'lines',
        name: plain(
          previous ? `before the restart: ${name}` : `${runTitle(state, run)}${series.length > 1 ? `, ${name}` : ''}`,
        ),
        opacity: previous ? 0.22 : 0.92,
        showlegend: !previous,
        hovertemplate: '%{y:.3e}',
        line: {
          color: token(`run-${run}`, theme),
          width: 1.5,
          dash: dashes?.replaceAll(/(\d+) ?/g, '$1px,').slice(0, -1) as 'solid',
        },
      }));
  const marks = frame.runs.flatMap(({ curves, changes, iteration, picture }, run): Partial<PlotData>[] => {
    const curve = curves[series[0].key];
    const made = changes.filter(
      (change) => change.iteration <= iteration && appliesTo(change.setting, picture.settings),
    );
    if (!marked || !curve?.values.length || made.length === 0) return [];
    const at = made.map((change) => indexAt(curve, change.iteration));
    return [
      {
        x: at.map((index) => curve[against][index]),
        y: at.map((index) => curve.values[index]),
        text: made.map(({ setting, value }) => plain(`${SETTINGS[setting].label} → ${settingToText(value)}`)),
        mode: 'markers',
        name: 'changes',
        hoverinfo: 'text',
        showlegend: false,
        marker: {
          symbol: 'diamond',
          size: 9,
          color: token(`run-${run}`, theme),
          line: { color: token('surface', theme), width: 1.5 },
        },
      },
    ];
  });
  return [
    ...previousCurves.flatMap((curves, run) => lines(curves, run, true)),
    ...frame.runs.map(curvesToNow).flatMap((curves, run) => lines(curves, run, false)),
    ...marks,
  ];
}

/** A line at the iteration that the timeline looks back to. Each run got there in its own seconds, and has its own line. */
export function cursors(
  { frame, view, theme, curveOptions }: FigureState,
  runs: number[],
  pane = '',
): Partial<Shape>[] {
  if (view.iteration === null) return [];
  const line = (at: number, colour: string): Partial<Shape> => ({
    type: 'line',
    xref: `x${pane}` as 'x',
    yref: `y${pane} domain` as 'y',
    x0: at,
    x1: at,
    y0: 0,
    y1: 1,
    line: { color: token(colour, theme), width: 1 },
  });
  const shown = runs.flatMap((run) => frame.runs[run] ?? []);
  return curveOptions.against === 'iteration'
    ? [line(iterationShown({ runs: shown }), 'ink')]
    : shown.map(({ picture }, k) => line(picture.seconds, `run-${runs[k]}`));
}

/** Every series of every run, a row for each kept value. */
function tableOf(state: FigureState): Table {
  const rows = state.frame.runs
    .map(curvesToNow)
    .flatMap((curves, run) =>
      Object.entries(curves).flatMap(([key, { iteration, seconds, values }]) =>
        Array.from(values, (value, index) => [
          runTitle(state, run),
          seriesName(state.problem, key),
          iteration[index],
          seconds[index],
          value,
        ]),
      ),
    );
  return ['run', 'series', 'iteration', 'seconds', 'value'].map((name, column) => [
    name,
    rows.map((row) => row[column]),
  ]);
}

export function curvesFigure(state: FigureState, width: number): Figure {
  const {
    problem,
    frame,
    theme,
    curveOptions: { losses, against },
  } = state;
  const found = frame.runs.flatMap(({ curves }) => problem.found.map((_, k) => curves[`found.${k}`]?.values ?? []));
  const panes = [
    lossPane(problem, losses),
    ...(frame.runs.some(({ picture }) => picture.score) ? [ERROR_PANE] : []),
    ...(problem.found.length > 0 ? [foundPane(problem, extent(found))] : []),
  ];
  const traces = panes.map((pane, index) => tracesOf(state, pane, index === 0));
  const stacked = width < SIDE_BY_SIDE;
  const suffix = (pane: number): string => (pane === 0 ? '' : String(pane + 1));
  const layout: Partial<Layout> = {
    margin: { l: 42, r: 8, t: 22, b: 34 },
    grid: {
      rows: stacked ? panes.length : 1,
      columns: stacked ? 1 : panes.length,
      pattern: 'independent',
      xgap: 0.14,
      ygap: 0.3,
    },
    shapes: panes.flatMap((_, pane) => cursors(state, [...frame.runs.keys()], suffix(pane))),
    annotations: panes.map(({ title }, pane) => ({
      text: `<b>${plain(title)}</b>`,
      xref: `x${suffix(pane)} domain` as 'x',
      yref: `y${suffix(pane)} domain` as 'y',
      x: 0,
      y: 1,
      yanchor: 'bottom',
      showarrow: false,
      font: { color: token('ink', theme), size: 12 },
    })),
  };
  panes.forEach(({ log }, pane) =>
    Object.assign(layout, {
      [`xaxis${suffix(pane)}`]: axisStyle(theme, stacked && pane < panes.length - 1 ? '' : against, {
        rangemode: 'tozero',
        exponentformat: 'none',
        nticks: 6,
      }),
      [`yaxis${suffix(pane)}`]: axisStyle(theme, '', log ? { type: 'log', ...logTicks(traces[pane]) } : {}),
    }),
  );
  const data = traces.flatMap((list, index): Data[] =>
    // Plotly leaves out a pane that has no trace.
    (list.length > 0 ? list : [{ x: [], y: [], showlegend: false }]).map((trace) => ({
      ...trace,
      xaxis: `x${suffix(index)}`,
      yaxis: `y${suffix(index)}`,
      showlegend: trace.showlegend && (index === 0 || panes[index].series.length > 1),
    })),
  );
  return { title: `${panes[0].title} by ${against}`, data, layout, table: () => tableOf(state) };
}

/** Ticks at whole decades, or at 1, 2 and 5 where the curves span few: Plotly's own run into each other. */
function logTicks(traces: Partial<PlotData>[]): Partial<LayoutAxis> {
  const [least, most] = extent(traces.map(({ y }) => (y as Float64Array).map(Math.log10)));
  // Plotly gives a lone value a decade on each side.
  const [lower, upper] = least === most ? [least - 1, most + 1] : [least, most];
  const span = upper - lower;
  if (span < 0.7) return { nticks: 5 };
  const stride = Math.ceil(span / 6);
  const first = Math.floor(lower / stride) * stride;
  const tickvals = Array.from({ length: 9 }, (_, tick) => first + tick * stride).flatMap((exponent) =>
    (span > 2 || least === most ? [1] : [1, 2, 5]).map((mantissa) => Number(`${mantissa}e${exponent}`)),
  );
  return { tickvals, ticktext: tickvals.map((value) => short(value)) };
}
