import './adversary.css';
import { type ReactNode, useState } from 'react';
import { isAdversarial } from '../../train/settings';
import { compare } from '../state/edit';
import { useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Card } from '../ui/Card';
import { RunPicker } from '../ui/RunPicker';
import { Diagram } from './Diagram';
import { Landscape } from './Landscape';
import { Phases } from './Phases';
import { SampleOutputs } from './SampleOutputs';

const TITLE = 'GA-PINN';
const LEAD = 'A discriminator D learns to tell a few true samples from the network G, and G learns to fool it.';

export default function Adversary(): ReactNode {
  const settings = useStore((state) => state.settings);
  const [wanted, setWanted] = useState(0);
  const runs = settings.flatMap((each, run) => (isAdversarial(each) ? [run] : []));
  if (runs.length === 0) {
    const invitation = (
      <Button
        help="Replaces the runs by a plain one and one with a discriminator."
        onClick={() => compare([{ method: 'pinn' }, { method: 'ga-pinn' }])}
      >
        Watch GA-PINN
      </Button>
    );
    return <Card title={TITLE} lead={LEAD} tools={invitation} />;
  }
  const run = runs.includes(wanted) ? wanted : runs[0];
  return (
    <Card title={TITLE} lead={LEAD} tools={<RunPicker {...{ runs, run }} onChoose={setWanted} />}>
      <div className="adversary">
        <Diagram run={run} />
        <Phases run={run} />
        <SampleOutputs run={run} />
        <Landscape run={run} />
      </div>
    </Card>
  );
}
