import type { ReactNode } from 'react';
import { type Phase, PHASES } from '../../train/state';
import { Panel } from '../plot/Panel';
import { Tex } from '../ui/Tex';
import { usePhase } from './phase';

const TEXTS: Record<Phase, { title: string; formula: string }> = {
  discriminator: {
    title: 'D learns to tell real from generated',
    formula: String.raw`L_D = \operatorname{mean}\,[\,1 - D(x, u) + D(x, G(x))\,]`,
  },
  generator: {
    title: 'G learns to fit the samples and to fool D',
    formula: String.raw`L_G = L_T + \operatorname{mean}\,[\,1 - D(x, G(x))\,]`,
  },
  physics: {
    title: 'G learns the equation and its conditions',
    formula: String.raw`L_\mathrm{PINN} = \textstyle\sum_\text{terms} \lambda \operatorname{mean}\, s_n`,
  },
};

export function Phases({ run }: { run: number }): ReactNode {
  const running = usePhase(run);
  return (
    <Panel
      title="One iteration"
      className="phases"
      caption="Step (S) or slow motion (M) lights up each phase as it runs."
    >
      <ol>
        {PHASES.map((phase) => (
          <li key={phase} aria-current={phase === running ? 'step' : undefined}>
            <b>{TEXTS[phase].title}</b>
            <Tex>{TEXTS[phase].formula}</Tex>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
