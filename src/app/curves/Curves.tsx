import './curves.css';
import type { ReactNode } from 'react';
import { isAdversarial } from '../../train/settings';
import { Chart } from '../plot/Chart';
import { EnlargeButton } from '../plot/EnlargeButton';
import { LineKey } from '../plot/Legend';
import { type CurveOptions, setState, useStore } from '../state/store';
import { Card } from '../ui/Card';
import { type Choice, Segmented } from '../ui/Segmented';
import { runLetter } from '../ui/format';
import { runColour } from '../ui/RunName';
import { curvesFigure } from './figure';
import { foundSeries, lossPane } from './series';

const LOSSES: Choice<CurveOptions['losses']>[] = [
  {
    value: 'total',
    text: 'Total',
    help: 'Plots the physics loss with its term weights λ and without point weights.',
  },
  { value: 'terms', text: 'Each term', help: 'Plots the loss of the equation and of each condition.' },
  {
    value: 'adversarial',
    text: (
      <span>
        L<sub>G</sub>, L<sub>D</sub>
      </span>
    ),
    help: "Plots the losses of GA-PINN's generator and discriminator.",
  },
];

const AGAINST: Choice<CurveOptions['against']>[] = [
  { value: 'iteration', text: 'Iterations', help: 'Plots against the number of iterations.' },
  { value: 'seconds', text: 'Seconds', help: "Plots against each run's own training time." },
];

export function Curves(): ReactNode {
  const options = useStore((state) => state.curveOptions);
  const labels = useStore((state) => state.labels);
  const problem = useStore((state) => state.problem);
  const adversarial = useStore((state) => state.settings.some(isAdversarial));
  const restarted = useStore((state) => state.previousCurves.length > 0);
  const marked = useStore((state) => state.frame?.runs.some(({ changes }) => changes.length > 0));
  const choose = (change: Partial<CurveOptions>): void => setState({ curveOptions: { ...options, ...change } });
  const dashed = [lossPane(problem, options.losses).series, foundSeries(problem)]
    .filter(({ length }) => length > 1)
    .flat();
  const exist = { total: true, terms: problem.terms.length > 1, adversarial };
  const tools = (
    <>
      <Segmented
        label="Losses on show"
        choices={LOSSES.filter(({ value }) => exist[value] || value === options.losses)}
        chosen={[options.losses]}
        onChoose={(losses) => choose({ losses })}
      />
      <Segmented
        label="Plot against"
        choices={AGAINST}
        chosen={[options.against]}
        onChoose={(against) => choose({ against })}
      />
      <EnlargeButton figureId={{ kind: 'curves' }} name="the curves" />
    </>
  );
  const legend = (
    <span className="legend">
      {labels.map((label, run) => (
        <LineKey key={run} colour={runColour(run)}>
          {runLetter(run)}: {label}
        </LineKey>
      ))}
      {dashed.map(({ key, name, dashes }) => (
        <LineKey key={key} colour="var(--muted)" dashes={dashes}>
          {name}
        </LineKey>
      ))}
      {restarted && <LineKey colour="var(--line-strong)">before the restart</LineKey>}
      {marked && <span>◆ a setting changed</span>}
    </span>
  );
  return (
    <Card title="Curves" className="curves" lead={legend} tools={tools}>
      <Chart label="Loss and error of every run over time" draw={curvesFigure} />
    </Card>
  );
}
