import { type ReactNode, useCallback, useState } from 'react';
import { writeCsv } from '../../formats/csv';
import { landscapeFigure, sampleOutputsFigure } from '../adversary/figures';
import { curvesFigure } from '../curves/figure';
import { cutFigure, fieldFigure } from '../fields/figures';
import { attempt, type FigureId, setState } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { download } from '../ui/download';
import { count } from '../ui/format';
import { conditionsFigure, histogramFigure, rhoFigure } from '../weighting/figures';
import { Chart, type Drawn } from './Chart';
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

/** A figure that can stand alone: with its title, its iteration and its legend. */
function standalone(figureId: FigureId, state: FigureState, width: number): Figure {
  const figure = figureOf(figureId, state, width);
  const { font } = pageStyle(state.theme);
  const title = `${state.problem.title}: ${figure.title}`;
  const subtitle = {
    font: { size: 11 },
    text: figure.iteration === undefined ? '' : `Iteration ${count(figure.iteration)}`,
  };
  return {
    ...figure,
    title,
    layout: {
      ...figure.layout,
      font: { ...font, size: 13 },
      title: { text: plain(title), font: { size: width > 600 ? 15 : 11 }, subtitle },
      margin: { l: 70, r: 20, t: 72, b: 50 },
      showlegend: true,
      legend: { orientation: 'h', y: -0.13, itemsizing: 'constant' },
    },
  };
}

/** Pictures come from the element on screen, so they keep its zoom and whatever its legend has switched off. */
async function save({ figure, element }: Drawn, format: keyof typeof FORMATS): Promise<void> {
  const name = figure.iteration === undefined ? figure.title : `${figure.title} iteration ${figure.iteration}`;
  if (format === 'csv') {
    const columns = figure.table();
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
  const image = await Plotly.toImage(element, { format, ...EXPORT_SIZE, scale: format === 'png' ? 2 : 1 });
  download(name, format, await (await fetch(image)).blob());
}

const FORMATS = {
  png: 'Saves the figure, as it is zoomed, as a picture.',
  svg: 'Saves the figure, as it is zoomed, as a drawing that scales.',
  csv: 'Saves all the numbers behind the figure.',
} as const;

/** Any figure of the page, large, live and exportable. */
export default function Enlarged({ figureId }: { figureId: FigureId }): ReactNode {
  const [drawn, setDrawn] = useState<Drawn | null>(null);
  const draw = useCallback((state: FigureState, width: number) => standalone(figureId, state, width), [figureId]);
  const tools = (['png', 'svg', 'csv'] as const).map((format) => (
    <Button
      key={format}
      icon="download"
      help={FORMATS[format]}
      disabled={!drawn}
      onClick={() => drawn && attempt(() => save(drawn, format))}
    >
      {format.toUpperCase()}
    </Button>
  ));
  return (
    <Dialog title="Figure" wide tools={tools} onClose={() => setState({ enlarged: null })}>
      <Chart label="The enlarged figure" draw={draw} zoomable onDrawn={setDrawn} />
      <p className="caption">Drag to zoom in, and double-click to zoom out.</p>
    </Dialog>
  );
}
