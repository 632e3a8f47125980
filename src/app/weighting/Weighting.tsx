import './weighting.css';
import { type ReactNode, useCallback, useState } from 'react';
import { isWeighted, isWeightedTerm } from '../../train/settings';
import { WEIGHTINGS } from '../../train/weightings';
import { Chart } from '../plot/Chart';
import type { FigureState } from '../plot/figure';
import { Panel } from '../plot/Panel';
import { compare } from '../state/edit';
import { useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Card } from '../ui/Card';
import { RunPicker } from '../ui/RunPicker';
import { Segmented } from '../ui/Segmented';
import { rhoFigure } from './figures';
import { Histogram } from './Histogram';
import { AttentionRule, UpdateRule } from './UpdateRule';
import { WeightMaps } from './WeightMaps';

const TITLE = 'Point weighting';
const LEAD = 'Each point has a weight ω: the easy ones gain first, then the hard ones.';

export default function Weighting(): ReactNode {
  const settings = useStore((state) => state.settings);
  const terms = useStore((state) => state.problem.terms);
  const [wanted, setWanted] = useState({ run: 0, term: 0 });
  const runs = settings.flatMap((each, run) => (isWeighted(each) ? [run] : []));
  const run = runs.includes(wanted.run) ? wanted.run : runs[0];
  if (runs.length === 0) {
    const invitation = (
      <Button
        help="Replaces the runs by a plain one and one with point weights."
        onClick={() => compare([{ method: 'pinn' }, { method: 'pinn+pw' }])}
      >
        Watch point weighting
      </Button>
    );
    return <Card title={TITLE} lead={LEAD} tools={invitation} />;
  }
  const weighted = terms.flatMap((_, term) => (isWeightedTerm(settings[run], term) ? [term] : []));
  const term = weighted.includes(wanted.term) ? wanted.term : (weighted[0] ?? 0);
  const pw = WEIGHTINGS[settings[run].weighting].hasClasses;
  const tools = (
    <>
      <RunPicker {...{ runs, run }} onChoose={(run) => setWanted({ run, term })} />
      <Segmented
        label="Term on show"
        choices={weighted.map((value) => ({
          value,
          text: terms[value].name,
          help: 'Shows the residuals, ρ and the update of this term.',
        }))}
        chosen={[term]}
        onChoose={(term) => setWanted({ run, term })}
      />
    </>
  );
  return (
    <Card
      title={TITLE}
      lead={pw ? LEAD : 'Residual-based attention (RBA) weights each point by its recent residuals.'}
      tools={tools}
    >
      <div className="weighting">
        <WeightMaps run={run} />
        <Histogram {...{ run, term }} movable={pw} />
        {pw && <Rho {...{ run, term }} />}
        <Panel title="The update" className="update">
          {pw ? <UpdateRule {...{ run, term }} /> : <AttentionRule />}
        </Panel>
      </div>
    </Card>
  );
}

function Rho({ run, term }: { run: number; term: number }): ReactNode {
  const draw = useCallback((state: FigureState) => rhoFigure(state, run, term), [run, term]);
  return (
    <Panel
      title="Weight on the hard points, ρ"
      figureId={{ kind: 'rho', run, term }}
      caption="Any q above 0 pulls ρ towards the border at 0.5."
    >
      <Chart label="ρ over time, with its two stages" draw={draw} />
    </Panel>
  );
}
