/** What Plotly draws, and what exports as CSV, in the page's style. */
import type { Data, Layout, LayoutAxis } from 'plotly.js';
import type { Frame, Grid } from '../../worker/protocol';
import type { Theme } from '../state/address';
import type { State } from '../state/store';
import { token } from '../state/theme';
import { runLetter } from '../ui/format';
import { type ColourScale, stopsOf } from './colours';
import type { Axis } from './Plot';
import { centres } from './ranges';

export type Table = [name: string, column: ArrayLike<number | string>][];

export interface Figure {
  title: string;
  /** The iteration that it shows, unless it shows them all. */
  iteration?: number;
  data: Data[];
  layout: Partial<Layout>;
  table: () => Table;
}

/** The state once there is something to draw, and the colours to draw it in. */
export interface FigureState extends Omit<State, 'frame' | 'theme'> {
  frame: Frame;
  theme: Theme;
}

/** Plotly reads tags in its texts, and users' words must stay words. */
export const plain = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

export const runTitle = ({ labels }: FigureState, run: number): string => `${runLetter(run)}: ${labels[run]}`;

export const axisStyle = (theme: Theme, title: string, more: Partial<LayoutAxis> = {}): Partial<LayoutAxis> => ({
  title: { text: plain(title), standoff: 6, font: { size: 12 } },
  gridcolor: token('sunken', theme),
  linecolor: token('line-strong', theme),
  showline: true,
  zeroline: false,
  exponentformat: 'power',
  ...more,
});

export const pageStyle = (theme: Theme): Partial<Layout> => ({
  font: { family: 'Inter Variable, system-ui, sans-serif', size: 11, color: token('muted', theme) },
  paper_bgcolor: token('surface', theme),
  plot_bgcolor: token('surface', theme),
  showlegend: false,
});

/** A grid as a heatmap with its colour bar. With `equalUnits`, a unit is as long on one axis as on the other. */
export function heatmapFigure(
  title: string,
  name: string,
  grid: Grid,
  [x, y]: Axis[],
  scale: ColourScale,
  theme: Theme,
  equalUnits = false,
): Figure {
  const { columns, rows, values } = grid;
  const [xs, ys] = [centres(columns, x.range), centres(rows, y.range)];
  const stops = stopsOf(scale.map, theme);
  const heatmap: Data = {
    type: 'heatmap',
    x: xs,
    y: ys,
    z: ys.map((_, row) => Array.from(values.subarray(row * columns, (row + 1) * columns))),
    zmin: scale.range[0],
    zmax: scale.range[1],
    zsmooth: 'fast',
    colorscale: stops.map((colour, index): [number, string] => [index / (stops.length - 1), colour]),
    colorbar: { title: { text: plain(name), side: 'top' }, thickness: 14, outlinewidth: 0, exponentformat: 'e' },
    hovertemplate: '(%{x:.3g}, %{y:.3g}): %{z:.4g}<extra></extra>',
  };
  return {
    title,
    data: [heatmap],
    layout: {
      xaxis: axisStyle(theme, x.name, { range: x.range, showgrid: false, constrain: 'domain' }),
      yaxis: axisStyle(theme, y.name, {
        range: y.range,
        showgrid: false,
        constrain: 'domain',
        ...(equalUnits && { scaleanchor: 'x' }),
      }),
    },
    table: () => [
      [x.name, ys.flatMap(() => xs)],
      [y.name, ys.flatMap((value) => xs.map(() => value))],
      [name, values],
    ],
  };
}
