import { lazy, type ReactNode, Suspense } from 'react';
import { useShallow } from 'zustand/shallow';
import { Scoreboard } from '../compare/Scoreboard';
import { problemShown } from '../compare/shown';
import { Curves } from '../curves/Curves';
import { Cut } from '../fields/Cut';
import { Fields } from '../fields/Fields';
import { constantLines } from '../problem/constantLines';
import { Equation } from '../problem/Equation';
import { Warnings } from '../problem/Warnings';
import { useStore } from '../state/store';
import { isHidden, Part } from './Part';

const Weighting = lazy(() => import('../weighting/Weighting'));
const Adversary = lazy(() => import('../adversary/Adversary'));

/** With its constants' values, since an embed or a lesson has no controls that would show them. */
function RunningEquation(): ReactNode {
  const problems = useStore(useShallow((state) => state.settings.map((_, run) => problemShown(state, run))));
  const [problem] = problems;
  return <Equation problem={{ ...problem, definitions: [...constantLines(problems), ...problem.definitions] }} />;
}

export function Playground(): ReactNode {
  // A lesson's views should all be near the first screen, so none of them fills it.
  const fills = useStore(
    (state) =>
      ['fields', 'curves', 'cut'].some((part) => !isHidden(state, part)) &&
      !state.watched?.some((view) => ['scoreboard', 'weighting', 'adversary'].includes(view)),
  );
  return (
    <>
      <div className={`overview ${fills ? 'filling' : ''}`}>
        <Part name="equation">
          <RunningEquation />
          <Warnings />
        </Part>
        <Part name="fields">
          <Fields />
        </Part>
        <div className="charts">
          <Part name="curves">
            <Curves />
          </Part>
          <Part name="cut">
            <Cut />
          </Part>
        </div>
      </div>
      <Part name="scoreboard">
        <Scoreboard />
      </Part>
      <Suspense>
        <Part name="weighting">
          <Weighting />
        </Part>
        <Part name="adversary">
          <Adversary />
        </Part>
      </Suspense>
    </>
  );
}
