import './sweep.css';
import type { ReactNode } from 'react';
import { useStore } from '../state/store';
import { NewSweep } from './NewSweep';
import { Report } from './Report';
import { Saved } from './Saved';
import { useSweep } from './store';

export default function Sweeps(): ReactNode {
  const sweep = useSweep((state) => state.sweep);
  const link = useStore((state) => state.sweepLink);
  const guided = useStore((state) => state.lesson !== null);
  return (
    <>
      {!guided && <NewSweep key={`form ${sweep && link}`} from={sweep} />}
      {sweep && <Report key={link} sweep={sweep} />}
      {!guided && <Saved />}
    </>
  );
}
