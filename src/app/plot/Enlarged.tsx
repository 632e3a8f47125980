import { type ReactNode, useCallback } from 'react';
import { writeCsv } from '../../formats/csv';
import { landscapeFigure, sampleOutputsFigure } from '../adversary/figures';
import { curvesFigure } from '../curves/figure';
import { cutFigure, fieldFigure } from '../fields/figures';
import { attempt, getState, setState, type FigureId, useStore } from '../state/store';
import { useTheme } from '../state/theme';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { download } from '../ui/download';
import { conditionsFigure, histogramFigure, rhoFigure } from '../weighting/figures';
import { Chart } from './Chart';
import { type Figure, pageStyle, plain, type FigureState } from './figure';

const EXPORT_SIZE = { width: 1000, height: 620 };

function figureOf(figureId: FigureId, state: FigureState, width: number): Figure {
  switch (figureId.kind) {
    case 'field':
      return fieldFigure(state, figureId.run, figureId.layer);
    case 'cut':
      return cutFigure(state);
    case 'curves':
      return curvesFigure(state, width);
    case 'histogram':
      return histogramFigure(state, figureId.run, figureId.term);
    case 'conditions':
      return conditionsFigure(state, figureId.run);
    case 'rho':
      return rhoFigure(state, figureId.run, figureId.term);
    case 'sampleOutputs':
      return sampleOutputsFigure(state, figureId.run);
    case 'landscape':
      return landscapeFigure(state, figureId.run);
  }
}

/** A figure that can stand alone: with its title and its legend. */
function standalone(figureId: FigureId, state: FigureState, width: number): Figure {
  const figure = figureOf(figureId, state, width);
  const { font } = pageStyle(state.theme);
  return {
    ...figure,
    layout: {
      ...figure.layout,
      font: { ...font, size: 13 },
      title: { text: plain(`${state.problem.title}: ${figure.title}`), font: { size: width > 600 ? 15 : 11 } },
      margin: { l: 70, r: 20, t: 64, b: 50 },
      showlegend: true,
      legend: { orientation: 'h', y: -0.13, itemsizing: 'constant' },
    },
  };
}

async function save(figureId: FigureId, state: FigureState, format: 'png' | 'svg' | 'csv'): Promise<void> {
  const { title, data, layout, table } = standalone(figureId, state, EXPORT_SIZE.width);
  const name = `${state.problem.title} ${title}`;
  if (format === 'csv') {
    const columns = table();
    return download(
      name,
      format,
      writeCsv(
        columns.map(([header]) => header),
        columns.map(([, column]) => column),
      ),
    );
  }
  const { default: Plotly } = await import('./plotly');
  const figure = { data, layout: { ...pageStyle(state.theme), ...layout } };
  const image = await Plotly.toImage(figure, { format, ...EXPORT_SIZE, scale: format === 'png' ? 2 : 1 });
  download(name, format, await (await fetch(image)).blob());
}

const FORMATS = {
  png: 'Saves the figure as a picture.',
  svg: 'Saves the figure as a drawing that scales.',
  csv: 'Saves the numbers behind the figure.',
} as const;

/** Any figure of the page, large, live and exportable. */
export default function Enlarged({ figureId }: { figureId: FigureId }): ReactNode {
  const theme = useTheme();
  const draw = useCallback((state: FigureState, width: number) => standalone(figureId, state, width), [figureId]);
  const started = useStore((state) => state.frame !== null);
  const saveAs = (format: keyof typeof FORMATS): void => {
    const { frame, ...state } = getState();
    if (frame) attempt(() => save(figureId, { ...state, frame, theme }, format));
  };
  const tools = (['png', 'svg', 'csv'] as const).map((format) => (
    <Button key={format} icon="download" help={FORMATS[format]} disabled={!started} onClick={() => saveAs(format)}>
      {format.toUpperCase()}
    </Button>
  ));
  return (
    <Dialog title="Figure" wide tools={tools} onClose={() => setState({ enlarged: null })}>
      <Chart label="The enlarged figure" draw={draw} zoomable />
      <p className="caption">Drag to zoom in, and double-click to zoom out.</p>
    </Dialog>
  );
}
