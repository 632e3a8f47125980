import { type ReactNode, useEffect } from 'react';
import { attempt, getState, setState, useStore } from '../state/store';
import { Button } from './Button';

const dismiss = (): void => setState({ notice: null });

function undo(): void {
  const { notice } = getState();
  setState({ notice: notice?.earlier ?? null });
  attempt(() => notice?.undo?.());
}

/** The latest message. Any but an error goes by itself; state/notices.ts ends those whose cause has passed. */
export function Notice(): ReactNode {
  const notice = useStore((state) => state.notice);
  useEffect(() => {
    const timer = notice && !notice.error ? setTimeout(dismiss, notice.undo ? 20_000 : 8000) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div className="notices" aria-live="polite">
      {notice && (
        <div className={`notice ${notice.error ? 'error' : ''}`}>
          <p role={notice.error ? 'alert' : 'status'}>{notice.text}</p>
          {notice.undo && (
            <Button help="Takes this back." onClick={undo}>
              Undo
            </Button>
          )}
          <Button icon="close" label="Dismiss" help="" className="quiet" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
