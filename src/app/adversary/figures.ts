/** What the discriminator thinks, as Plotly figures. */
import type { Problem } from '../../problem/problem';
import type { AdversaryPicture, View } from '../../worker/protocol';
import { problemShown } from '../compare/shown';
import { located } from '../fields/figures';
import { axisOf } from '../fields/layers';
import type { ColourScale } from '../plot/colours';
import { axisStyle, type Figure, heatmapFigure, runTitle, type FigureState } from '../plot/figure';
import type { Axis } from '../plot/Plot';
import { extent } from '../plot/ranges';
import { token } from '../state/theme';

export const landscapeAxes = (problem: Problem, view: View, { unknown, valueRange }: AdversaryPicture): Axis[] => [
  axisOf(problem, view.cutAxis),
  { name: problem.unknowns[unknown], range: valueRange },
];

/** D often stays near one value, so the colours span the tenths that it reaches. */
export function landscapeScale({ landscape }: AdversaryPicture): ColourScale {
  const [lower, upper] = extent([landscape.values]);
  const from = Math.min(9, Math.floor(10 * lower));
  return { map: 'sequential', range: [from / 10, Math.max(from + 1, Math.ceil(10 * upper)) / 10] };
}

function adversaryOf({ frame }: FigureState, run: number): AdversaryPicture {
  const { adversary } = frame.runs[run].picture;
  if (!adversary) throw new Error('This run has no discriminator.');
  return adversary;
}

export function landscapeFigure(state: FigureState, run: number): Figure {
  const adversary = adversaryOf(state, run);
  const { view, cut, iteration } = state.frame.runs[run].picture;
  const problem = problemShown(state, run);
  const title = `D along the cut, run ${runTitle(state, run)}`;
  const figure = heatmapFigure(
    title,
    'D',
    adversary.landscape,
    landscapeAxes(problem, view, adversary),
    landscapeScale(adversary),
    state.theme,
  );
  if (view.field === adversary.unknown)
    figure.data.push({
      x: cut.positions,
      y: cut.prediction,
      mode: 'lines',
      name: 'G',
      line: { color: token(`run-${run}`, 'dark') },
    });
  return { ...located(figure, problem, view, [view.cutAxis]), iteration };
}

export function sampleOutputsFigure(state: FigureState, run: number): Figure {
  const { real, generated } = adversaryOf(state, run);
  const samples = Array.from(real, (_, sample) => sample + 1);
  return {
    title: `D's output for each sample, run ${runTitle(state, run)}`,
    iteration: state.frame.runs[run].picture.iteration,
    data: [
      {
        x: samples,
        y: generated,
        mode: 'markers',
        name: 'generated',
        marker: { color: token(`run-${run}`, state.theme), size: 9 },
      },
      {
        x: samples,
        y: real,
        mode: 'markers',
        name: 'real',
        marker: { color: token('ink', state.theme), size: 13, symbol: 'circle-open' },
      },
    ],
    layout: { xaxis: axisStyle(state.theme, 'sample'), yaxis: axisStyle(state.theme, 'D', { range: [-0.05, 1.05] }) },
    table: () => [
      ['sample', samples],
      ['real', real],
      ['generated', generated],
    ],
  };
}
