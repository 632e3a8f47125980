import '../ui/ui.css';
import './shell.css';
import { lazy, type ReactNode, Suspense } from 'react';
import { Sidebar } from '../settings/Sidebar';
import { useStore } from '../state/store';
import { Hint } from '../ui/Hint';
import { Notice } from '../ui/Notice';
import { Boundary } from './Boundary';
import { Header } from './Header';
import { Part } from './Part';
import { Playground } from './Playground';
import { Refusal } from './Refusal';

const PAGES = {
  playground: Playground,
  lessons: lazy(() => import('../lessons/Course')),
  sweeps: lazy(() => import('../sweep/Sweeps')),
  results: lazy(() => import('../results/Results')),
};
const Share = lazy(() => import('../storage/Share'));
const Library = lazy(() => import('../storage/Library'));
const Editor = lazy(() => import('../editor/Editor'));
const Enlarged = lazy(() => import('../plot/Enlarged'));
const Guide = lazy(() => import('../lessons/Guide'));

export function App(): ReactNode {
  const place = useStore((state) => state.place);
  const guided = useStore((state) => state.lesson !== null);
  const dialog = useStore((state) => state.dialog);
  const enlarged = useStore((state) => state.enlarged);
  const refusal = useStore((state) => (state.place === 'playground' ? state.refusal : null));
  const Page = PAGES[place];
  const reading = refusal !== null || (place !== 'playground' && !guided);
  return (
    <>
      <Header />
      <div className="body">
        {guided && (
          <Boundary>
            <Suspense>
              <Guide />
            </Suspense>
          </Boundary>
        )}
        {!guided && !reading && (
          <Part name="settings">
            <Sidebar />
          </Part>
        )}
        <main className={reading ? 'reading' : undefined}>
          <Boundary key={place}>
            <Suspense>{refusal ? <Refusal {...refusal} /> : <Page />}</Suspense>
          </Boundary>
        </main>
      </div>
      <Boundary key={dialog ?? enlarged?.kind}>
        <Suspense>
          {enlarged && <Enlarged figureId={enlarged} />}
          {dialog === 'share' && <Share />}
          {dialog === 'library' && <Library />}
          {dialog === 'editor' && <Editor />}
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
