import { type ReactNode, useEffect } from 'react';
import { setState, useStore } from '../state/store';
import { Button } from './Button';

const dismiss = (): void => setState({ notice: null });

/** The latest message. An error stays until it is dismissed or other runs are loaded. */
export function Notice(): ReactNode {
  const notice = useStore((state) => state.notice);
  useEffect(() => {
    const timer = notice && !notice.error ? setTimeout(dismiss, 8000) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div className="notices" aria-live="polite">
      {notice && (
        <div className={`notice ${notice.error ? 'error' : ''}`}>
          <p role={notice.error ? 'alert' : 'status'}>{notice.text}</p>
          <Button icon="close" label="Dismiss" help="" className="quiet" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
