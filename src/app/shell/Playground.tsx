import { lazy, type ReactNode, Suspense } from 'react';
import { Scoreboard } from '../compare/Scoreboard';
import { Curves } from '../curves/Curves';
import { Cut } from '../fields/Cut';
import { Fields } from '../fields/Fields';
import { Equation } from '../problem/Equation';
import { Warnings } from '../problem/Warnings';
import { useStore } from '../state/store';
import { isHidden, Part } from './Part';

const Weighting = lazy(() => import('../weighting/Weighting'));
const Adversary = lazy(() => import('../adversary/Adversary'));

export function Playground(): ReactNode {
  const problem = useStore((state) => state.problem);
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
          <Equation problem={problem} />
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
