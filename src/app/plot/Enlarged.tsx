import { type ReactNode, useCallback } from 'react';
import { writeCsv } from '../../formats/csv';
import { landscapeFigure, verdictsFigure } from '../adversary/figures';
import { curvesFigure } from '../curves/figure';
import { cutFigure, fieldFigure } from '../fields/figures';
import { attempt, getState, setState, type Subject, useStore } from '../state/store';
import { useTheme } from '../state/theme';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { download } from '../ui/download';
import { conditionsFigure, histogramFigure, rhoFigure } from '../weighting/figures';
import { Chart } from './Chart';
import { type Figure, pageStyle, plain, type Scene } from './figure';

const EXPORT_SIZE = { width: 1000, height: 620 };

function figureOf(subject: Subject, scene: Scene, width: number): Figure {
  switch (subject.kind) {
    case 'field':
      return fieldFigure(scene, subject.run, subject.layer);
    case 'cut':
      return cutFigure(scene);
    case 'curves':
      return curvesFigure(scene, width);
    case 'histogram':
      return histogramFigure(scene, subject.run, subject.term);
    case 'conditions':
      return conditionsFigure(scene, subject.run);
    case 'rho':
      return rhoFigure(scene, subject.run, subject.term);
    case 'verdicts':
      return verdictsFigure(scene, subject.run);
    case 'landscape':
      return landscapeFigure(scene, subject.run);
  }
}

/** A figure that can stand alone: with its title and its legend. */
function standalone(subject: Subject, scene: Scene, width: number): Figure {
  const figure = figureOf(subject, scene, width);
  const { font } = pageStyle(scene.theme);
  return {
    ...figure,
    layout: {
      ...figure.layout,
      font: { ...font, size: 13 },
      title: { text: plain(`${scene.problem.title}: ${figure.title}`), font: { size: width > 600 ? 15 : 11 } },
      margin: { l: 70, r: 20, t: 64, b: 50 },
      showlegend: true,
      legend: { orientation: 'h', y: -0.13, itemsizing: 'constant' },
    },
  };
}

async function save(subject: Subject, scene: Scene, format: 'png' | 'svg' | 'csv'): Promise<void> {
  const { title, data, layout, table } = standalone(subject, scene, EXPORT_SIZE.width);
  const name = `${scene.problem.title} ${title}`;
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
  const figure = { data, layout: { ...pageStyle(scene.theme), ...layout } };
  const image = await Plotly.toImage(figure, { format, ...EXPORT_SIZE, scale: format === 'png' ? 2 : 1 });
  download(name, format, await (await fetch(image)).blob());
}

const FORMATS = {
  png: 'Saves the figure as a picture.',
  svg: 'Saves the figure as a drawing that scales.',
  csv: 'Saves the numbers behind the figure.',
} as const;

/** Any figure of the page, large, live and exportable. */
export default function Enlarged({ subject }: { subject: Subject }): ReactNode {
  const theme = useTheme();
  const draw = useCallback((scene: Scene, width: number) => standalone(subject, scene, width), [subject]);
  const started = useStore((state) => state.frame !== null);
  const saveAs = (format: keyof typeof FORMATS): void => {
    const { frame, ...state } = getState();
    if (frame) attempt(() => save(subject, { ...state, frame, theme }, format));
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
