import { type ReactNode, useMemo } from 'react';
import { builtinName } from '../../problem/builtin';
import { warningsOf } from '../../train/checks';
import { useStore } from '../state/store';

export const Findings = ({ texts, label = 'Warnings' }: { texts: string[]; label?: string }): ReactNode =>
  texts.length > 0 && (
    <ul className="findings stack" aria-label={label}>
      {texts.map((text) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  );

/** Stays beside the equation while it trains. Of the paper's problems, Heat lacks a condition on purpose. */
export function Warnings(): ReactNode {
  const [config] = useStore((state) => state.experiment.configs);
  return <Findings texts={useMemo(() => (builtinName(config.problem) ? [] : warningsOf(config)), [config])} />;
}
