import type { ReactNode } from 'react';
import { Button } from './Button';
import { Hint } from './Hint';
import { Notice } from './Notice';

interface Props {
  title: string;
  wide?: boolean;
  tools?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

const open = (dialog: HTMLDialogElement | null): void => dialog?.showModal();

/** A modal dialog, open for as long as it is rendered. It covers the page's hint and notice, so it has its own. */
export const Dialog = ({ title, wide, tools, onClose, children }: Props): ReactNode => (
  <dialog
    ref={open}
    className={wide ? 'wide' : ''}
    aria-label={title}
    onClose={onClose}
    onMouseDown={({ target, currentTarget }) => target === currentTarget && currentTarget.close()}
  >
    <div className="stack">
      <header className="card-head">
        <h2>{title}</h2>
        <div className="row tools">
          {tools}
          <Button
            icon="close"
            label="Close"
            help=""
            className="quiet"
            onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}
          />
        </div>
      </header>
      {children}
    </div>
    <Notice />
    <Hint />
  </dialog>
);
