/** A field and the cut as Plotly figures. */
import type { Data } from 'plotly.js';
import type { View } from '../../worker/protocol';
import { axisStyle, type Figure, heatmapFigure, plain, runTitle, type FigureState, type Table } from '../plot/figure';
import { centres } from '../plot/ranges';
import { fieldLabels, isCurve } from '../state/slice';
import type { Layer } from '../state/store';
import { token } from '../state/theme';
import { runLetter, short } from '../ui/format';
import { byClass } from '../weighting/classes';
import { levelOf } from '../weighting/level';
import { axesOf, LAYER_TEXTS, layerOf, quantityOf } from './layers';
import { onSlice, pick } from './onSlice';

/** ", t = 0.5" for each coordinate that does not vary. */
const placeOf = ({ problem }: FigureState, view: View, free: number[]): string =>
  problem.coordinates
    .map(({ name }, axis) => (free.includes(axis) ? '' : `, ${name} = ${short(view.through[axis])}`))
    .join('');

export function fieldFigure(state: FigureState, run: number, layer: Layer): Figure {
  const { problem, frame, theme } = state;
  const { picture } = frame.runs[run];
  const { view } = picture;
  const { grids, scale } = layerOf(problem, frame, layer);
  const grid = grids[run] ?? { columns: 0, rows: 0, values: new Float32Array() };
  const title = `${LAYER_TEXTS[layer].title} of run ${runTitle(state, run)}${placeOf(state, view, view.axes)}`;
  const quantity = quantityOf(layer, fieldLabels(problem)[view.field]);
  const axes = axesOf(problem, view);
  if (isCurve(view)) {
    const xs = centres(grid.columns, axes[0].range);
    return {
      title,
      data: [
        { x: xs, y: grid.values, mode: 'lines', name: plain(quantity), line: { color: token(`run-${run}`, theme) } },
      ],
      layout: { xaxis: axisStyle(theme, axes[0].name), yaxis: axisStyle(theme, quantity) },
      table: () => [
        [axes[0].name, xs],
        [quantity, grid.values],
      ],
    };
  }
  const figure = heatmapFigure(title, quantity, grid, axes, scale, theme);
  if (layer !== 'weights') return figure;

  const { points, squaredResiduals } = picture.terms[0];
  const indices = onSlice(problem, view, points);
  const [xs, ys] = view.axes.map((axis) => pick(points.coordinates[axis], indices));
  const classes = byClass(xs, ys, pick(squaredResiduals, indices), levelOf(state, run, 0), 4).map(
    ({ xs, ys, colour, size }): Data => ({
      x: Array.from(xs),
      y: Array.from(ys),
      mode: 'markers',
      name: colour === 'easy' ? 'easy to learn (EL)' : 'hard to learn (HL)',
      hoverinfo: 'skip',
      marker: { color: token(colour, theme), size },
    }),
  );
  return { ...figure, data: [...figure.data, ...classes] };
}

export function cutFigure(state: FigureState): Figure {
  const { problem, frame, theme } = state;
  const { view, cut } = frame.runs[0].picture;
  const along = problem.coordinates[view.cutAxis].name;
  const cuts = frame.runs.map(({ picture }) => picture.cut);
  const references = cuts.flatMap(({ reference }, run) =>
    reference && (run === 0 || reference.some((value, index) => !Object.is(value, cut.reference?.[index])))
      ? [
          {
            name: run === 0 ? 'reference' : `reference of ${runLetter(run)}`,
            values: reference,
            line: { color: token('ink', theme), dash: 'dash' as const, width: 1.3 },
          },
        ]
      : [],
  );
  const lines = [
    ...cuts.map(({ prediction }, run) => ({
      name: runTitle(state, run),
      values: prediction,
      line: { color: token(`run-${run}`, theme) },
    })),
    ...references,
  ];
  return {
    title: `Cut along ${along}${placeOf(state, view, [view.cutAxis])}`,
    data: lines.map(({ name, values, line }) => ({
      x: cut.positions,
      y: values,
      mode: 'lines',
      name: plain(name),
      line,
    })),
    layout: { xaxis: axisStyle(theme, along), yaxis: axisStyle(theme, fieldLabels(problem)[view.field]) },
    table: () => [[along, cut.positions], ...lines.map(({ name, values }): Table[number] => [name, values])],
  };
}
