import { type ReactNode, useEffect } from 'react';
import { attempt, setState, useStore } from '../state/store';
import { Button } from './Button';

const dismiss = (): void => setState({ notice: null });

function undo(action?: () => unknown): void {
  dismiss();
  attempt(() => action?.());
}

/** The latest message. An error, or an offer to undo, stays until it is dismissed or replaced. */
export function Notice(): ReactNode {
  const notice = useStore((state) => state.notice);
  useEffect(() => {
    const timer = notice && !notice.error && !notice.undo ? setTimeout(dismiss, 8000) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div className="notices" aria-live="polite">
      {notice && (
        <div className={`notice ${notice.error ? 'error' : ''}`}>
          <p role={notice.error ? 'alert' : 'status'}>{notice.text}</p>
          {notice.undo && (
            <Button help="Takes this back." onClick={() => undo(notice.undo)}>
              Undo
            </Button>
          )}
          <Button icon="close" label="Dismiss" help="" className="quiet" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
