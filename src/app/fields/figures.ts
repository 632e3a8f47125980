/** A field and the cut as Plotly figures. */
import { scaleLinear } from 'd3-scale';
import type { Data } from 'plotly.js';
import { fieldNames } from '../../problem/points';
import type { Problem } from '../../problem/problem';
import type { Picture, View } from '../../worker/protocol';
import { iterationShown, problemShown } from '../compare/shown';
import type { DotSet } from '../plot/Dots';
import { axisStyle, type Figure, type FigureState, heatmapFigure, plain, runTitle, type Table } from '../plot/figure';
import { centres, padded } from '../plot/ranges';
import type { Theme } from '../state/address';
import { fieldLabels, isCurve } from '../state/slice';
import type { Layer } from '../state/store';
import { token } from '../state/theme';
import { coordinateText, runLetter } from '../ui/format';
import { levelOf } from '../weighting/level';
import { dotsOn, showsDots } from './dots';
import { aspectOf, axesOf, axisOf, LAYER_TEXTS, layerOf, quantityOf } from './layers';
import { type SampleMark, sampleMarks, showsSamples } from './samples';

/** Says where a slice or a cut lies: each coordinate that is not `free` joins the title, and is a column of the table. */
export function located(figure: Figure, problem: Problem, { through }: View, free: number[]): Figure {
  const fixed = through.flatMap((value, axis) => (free.includes(axis) ? [] : { ...axisOf(problem, axis), value }));
  return {
    ...figure,
    title: [figure.title, ...fixed.map(({ name, value, range }) => `${name} = ${coordinateText(value, range)}`)].join(
      ', ',
    ),
    table() {
      const table = figure.table();
      return [...table, ...fixed.map(({ name, value }): Table[number] => [name, Array.from(table[0][1], () => value)])];
    },
  };
}

const referenceLine = (theme: Theme) => ({ color: token('ink', theme), dash: 'dash', width: 1.3 }) as const;

const dotsTrace = ({ name = '', xs, ys, colour, size, opacity }: DotSet, theme: Theme): Data => ({
  x: Array.from(xs),
  y: Array.from(ys),
  mode: 'markers',
  name: plain(name),
  hoverinfo: 'skip',
  marker: { color: token(colour, theme), size, opacity },
});

const samplesTrace = (marks: SampleMark[], theme: Theme): Data => ({
  x: marks.map(({ x }) => x),
  y: marks.map(({ y }) => y),
  mode: 'markers',
  name: 'labelled samples',
  marker: {
    color: token('sample', theme),
    size: marks.map(({ near }) => (near ? 9 : 6)),
    opacity: marks.map(({ near }) => (near ? 1 : 0.45)),
    line: { color: token('sample-line', theme), width: 1.3 },
  },
});

/** A row for each sample, in columns of their own beside those of the cells. */
function samplesTable(problem: Problem, { labelled }: Picture): Table {
  const names = [...problem.coordinates.map(({ name }) => name), ...fieldNames(problem)];
  const columns = labelled ? [...labelled.points.coordinates, ...labelled.values] : [];
  return columns.map((column, k) => [`sample ${names[k]}`, column]);
}

/** One layer of one run, with all that the page draws over it. */
export function fieldFigure(state: FigureState, run: number, layer: Layer): Figure {
  const { frame, theme, overlays } = state;
  const problem = problemShown(state, run);
  const { picture } = frame.runs[run];
  const { view, reference, iteration } = picture;
  const { grids, scale } = layerOf(state, layer);
  const grid = grids[run] ?? { columns: 0, rows: 0, values: new Float32Array() };
  const title = `${LAYER_TEXTS[layer].title} of run ${runTitle(state, run)}`;
  const quantity = quantityOf(layer, fieldLabels(problem)[view.field]);
  const axes = axesOf(problem, view);

  const curveFigure = (): Figure => {
    const x = centres(grid.columns, axes[0].range);
    const data: Data[] = [];
    if (layer !== 'weights')
      data.push({
        x,
        y: grid.values,
        mode: 'lines',
        name: plain(quantity),
        line: { color: token(`run-${run}`, theme) },
      });
    if (layer === 'prediction' && reference)
      data.push({ x, y: reference.values, mode: 'lines', name: 'reference', line: referenceLine(theme) });
    return {
      title,
      data,
      layout: { xaxis: axisStyle(theme, axes[0].name), yaxis: axisStyle(theme, quantity) },
      table: () => [
        [axes[0].name, x],
        [quantity, grid.values],
      ],
    };
  };
  const equalUnits = aspectOf(problem, view) !== undefined;
  const plot = isCurve(view) ? curveFigure() : heatmapFigure(title, quantity, grid, axes, scale, theme, equalUnits);
  const figure = located(plot, problem, view, view.axes);

  const area = { width: 900, height: 500, y: scaleLinear(padded(scale.range), [500, 0]) };
  const level = layer === 'weights' ? levelOf(state, run, 0) : null;
  const dots = showsDots(layer, overlays) ? dotsOn(problem, picture, level, overlays, area) : [];
  const marks = showsSamples(view, layer, overlays) ? sampleMarks(problem, picture) : [];
  const sampled = marks.length > 0;
  return {
    ...figure,
    iteration,
    data: [
      ...figure.data,
      ...dots.map((set) => dotsTrace(set, theme)),
      ...(sampled ? [samplesTrace(marks, theme)] : []),
    ],
    table: () => [...figure.table(), ...(sampled ? samplesTable(problem, picture) : [])],
  };
}

export function cutFigure(state: FigureState): Figure {
  const { problem, frame, theme } = state;
  const { view, cut: first } = frame.runs[0].picture;
  const along = problem.coordinates[view.cutAxis].name;
  const cuts = frame.runs.map(({ picture }) => picture.cut);
  // A run's constants can give it a reference, or a domain, of its own.
  const isOwn = (run: number, part: 'reference' | 'positions'): boolean =>
    String(cuts[run][part]) !== String(first[part]);
  const lines = [
    ...cuts.map(({ positions, prediction }, run) => ({
      name: runTitle(state, run),
      x: positions,
      y: prediction,
      line: { color: token(`run-${run}`, theme) },
    })),
    ...cuts.flatMap(({ positions, reference }, run) => {
      const name = run === 0 ? 'reference' : `reference of ${runLetter(run)}`;
      const isNew = run === 0 || isOwn(run, 'reference');
      return reference && isNew ? { name, x: positions, y: reference, line: referenceLine(theme) } : [];
    }),
  ];
  const figure: Figure = {
    title: `Cut along ${along}`,
    iteration: iterationShown(frame),
    data: lines.map(({ name, ...line }) => ({ ...line, mode: 'lines', name: plain(name) })),
    layout: { xaxis: axisStyle(theme, along), yaxis: axisStyle(theme, fieldLabels(problem)[view.field]) },
    table: () => [
      [along, first.positions],
      ...lines.map(({ name, y }): Table[number] => [name, y]),
      ...cuts.flatMap(({ positions }, run): Table =>
        isOwn(run, 'positions') ? [[`${along} of ${runLetter(run)}`, positions]] : [],
      ),
    ],
  };
  return located(figure, problem, view, [view.cutAxis]);
}
