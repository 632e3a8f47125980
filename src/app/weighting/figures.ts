/** ρ over time, the histogram and the conditions' weights, as Plotly figures. */
import type { Annotations, Data, Shape } from 'plotly.js';
import { MAX_RUNS } from '../../experiment/experiment';
import { problemShown } from '../compare/shown';
import { cursors } from '../curves/figure';
import { axisStyle, type Figure, plain, runTitle, type FigureState } from '../plot/figure';
import { centres } from '../plot/ranges';
import { token } from '../state/theme';
import { count } from '../ui/format';
import { binCounts, BINS, decadesOf } from './bins';
import { levelOf } from './level';
import { unroll } from './unroll';

/** The stages are named above 1 and below 0, where ρ never goes. */
const LABEL_ROOM = 0.16;

export function rhoFigure(state: FigureState, run: number, term: number): Figure {
  const {
    frame,
    problem,
    theme,
    curveOptions: { against },
  } = state;
  const curve = frame.runs[run]?.curves[`rho.${term}`];
  const [xs, ys] = [curve?.[against] ?? [], curve?.values ?? []];
  const across = { xref: 'paper', x0: 0, x1: 1 } as const;
  const shapes: Partial<Shape>[] = [
    {
      ...across,
      type: 'rect',
      y0: 0.5,
      y1: 1 + LABEL_ROOM,
      layer: 'below',
      line: { width: 0 },
      fillcolor: token('easy', theme),
      opacity: 0.1,
    },
    { ...across, type: 'line', y0: 0.5, y1: 0.5, line: { color: token('ink', theme), width: 1, dash: 'dash' } },
  ];
  const stage = (text: string, y: number): Partial<Annotations> => ({
    text,
    y,
    xref: 'paper',
    x: 1,
    xanchor: 'right',
    showarrow: false,
  });
  return {
    title: `ρ of run ${runTitle(state, run)}, ${problem.terms[term]?.name}`,
    data: [{ x: xs, y: ys, mode: 'lines', name: 'ρ', line: { color: token(`run-${run}`, theme), width: 1.5 } }],
    layout: {
      margin: { l: 32, r: 8, t: 8, b: 34 },
      xaxis: axisStyle(theme, against, {
        exponentformat: 'none',
        rangemode: 'nonnegative',
        showgrid: false,
        nticks: 6,
      }),
      yaxis: axisStyle(theme, '', { range: [-LABEL_ROOM, 1 + LABEL_ROOM], tickvals: [0, 0.5, 1], showgrid: false }),
      shapes: [...shapes, ...cursors(state, [run])],
      annotations: [
        stage('Stage one: easy points gain', 1 + LABEL_ROOM / 2),
        stage('Stage two: hard points gain', -LABEL_ROOM / 2),
      ],
    },
    table: () => [
      [against, xs],
      ['rho', ys],
    ],
  };
}

export function histogramFigure(state: FigureState, run: number, term: number): Figure {
  const { frame, problem, theme } = state;
  const { terms, iteration } = frame.runs[run].picture;
  const { squaredResiduals, count: total } = terms[term];
  const decades = decadesOf(frame.runs[run], term);
  const counts = binCounts(squaredResiduals, decades);
  const subset =
    squaredResiduals.length < total ? ` (${count(squaredResiduals.length)} of ${count(total)} points)` : '';
  const squares = centres(BINS, decades).map((exponent) => 10 ** exponent);
  const level = levelOf(state, run, term);
  const { name } = problem.terms[term];
  return {
    title: `Squared residuals of run ${runTitle(state, run)}, ${name}${subset}`,
    iteration,
    data: [
      {
        x: squares,
        y: counts,
        mode: 'lines',
        fill: 'tozeroy',
        name: plain(name),
        line: { shape: 'hvh', color: token(`run-${run}`, theme) },
      },
      {
        x: [level, level],
        y: [0, Math.max(...counts)],
        mode: 'lines',
        name: 'e',
        line: { color: token('ink', theme), dash: 'dash' },
      },
    ],
    layout: { xaxis: axisStyle(theme, 'squared residual', { type: 'log' }), yaxis: axisStyle(theme, 'points') },
    table: () => [
      ['squared residual', squares],
      ['points', counts],
    ],
  };
}

export function conditionsFigure(state: FigureState, run: number): Figure {
  const { frame, theme } = state;
  const problem = problemShown(state, run);
  const conditions = frame.runs[run].picture.terms.slice(1).map(({ points, logWeights, squaredResiduals }, k) => {
    const { name, region } = problem.terms[k + 1];
    const { x, xs } = unroll(problem, region, points);
    const level = levelOf(state, run, k + 1);
    const rows = Array.from(xs, (position, n) => ({
      name,
      position,
      logWeight: logWeights?.[n] ?? 0,
      kind: squaredResiduals[n] <= level ? 'EL' : 'HL',
    }));
    return { label: `${name}, along ${x.name}`, rows };
  });
  const all = conditions.flatMap(({ rows }) => rows);
  return {
    title: `Weights of the conditions of run ${runTitle(state, run)} (HL points are filled)`,
    iteration: frame.runs[run].picture.iteration,
    data: conditions.map(({ label, rows }, k): Data => ({
      x: rows.map(({ position }) => position),
      y: rows.map(({ logWeight }) => logWeight),
      mode: 'markers',
      name: plain(label),
      marker: {
        color: token(`run-${k % MAX_RUNS}`, theme),
        symbol: rows.map(({ kind }) => (kind === 'HL' ? 'circle' : 'circle-open')),
      },
    })),
    layout: { xaxis: axisStyle(theme, 'position along the condition'), yaxis: axisStyle(theme, 'log(N·ω)') },
    table: () => [
      ['condition', all.map(({ name }) => name)],
      ['position', all.map(({ position }) => position)],
      ['log weight', all.map(({ logWeight }) => logWeight)],
      ['class', all.map(({ kind }) => kind)],
    ],
  };
}
