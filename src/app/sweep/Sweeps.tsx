import './sweep.css';
import { type ReactNode, useMemo } from 'react';
import { useStore } from '../state/store';
import { Report } from './Report';
import { Saved } from './Saved';
import { useShown, useSweeps } from './store';
import { SweepForm } from './SweepForm';
import { Unopened } from './Unopened';

export default function Sweeps(): ReactNode {
  const guided = useStore((state) => state.lesson !== null);
  const open = useShown(guided ? 'ofLesson' : 'own');
  const unopened = useSweeps((state) => state.unopened);
  // Until then the form would show something other than what was asked for.
  const isReady = useStore(({ frame, refusal, sweepLink }) => Boolean(open ?? (!sweepLink && (frame ?? refusal))));
  // The form does not follow the runs as they come in.
  const { sweep, engine } = open ?? {};
  const form = useMemo(() => <SweepForm shown={sweep && engine ? { sweep, engine } : null} />, [sweep, engine]);
  return (
    <>
      {!guided && (unopened ? <Unopened link={unopened} /> : isReady && form)}
      {open && <Report key={open.id} open={open} />}
      {!guided && <Saved />}
    </>
  );
}
