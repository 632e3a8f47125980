import '../ui/ui.css';
import './shell.css';
import { lazy, type ReactNode, Suspense } from 'react';
import { Scoreboard } from '../compare/Scoreboard';
import { Curves } from '../curves/Curves';
import { Cut } from '../fields/Cut';
import { Fields } from '../fields/Fields';
import { Equation } from '../problem/Equation';
import { Sidebar } from '../settings/Sidebar';
import { useStore } from '../state/store';
import { Hint } from '../ui/Hint';
import { Notice } from '../ui/Notice';
import { Boundary } from './Boundary';
import { Header } from './Header';
import { Part } from './Part';

const Weighting = lazy(() => import('../weighting/Weighting'));
const Adversary = lazy(() => import('../adversary/Adversary'));
const Enlarged = lazy(() => import('../plot/Enlarged'));
const Share = lazy(() => import('../keep/Share'));
const Library = lazy(() => import('../keep/Library'));

export function App(): ReactNode {
  const dialog = useStore((state) => state.dialog);
  const enlarged = useStore((state) => state.enlarged);
  const bare = useStore(({ hidden }) => ['fields', 'curves', 'cut'].every((part) => hidden.includes(part)));
  return (
    <>
      <Header />
      <div className="body">
        <Part name="settings">
          <Sidebar />
        </Part>
        <main>
          <div className={bare ? undefined : 'stage'}>
            <Part name="equation">
              <Equation />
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
        </main>
      </div>
      <Boundary key={dialog ?? enlarged?.kind}>
        <Suspense>
          {enlarged && <Enlarged subject={enlarged} />}
          {dialog === 'share' && <Share />}
          {dialog === 'library' && <Library />}
        </Suspense>
      </Boundary>
      {!dialog && !enlarged && (
        <>
          <Notice />
          <Hint />
        </>
      )}
    </>
  );
}
