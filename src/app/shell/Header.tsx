import type { ReactNode } from 'react';
import { addressOf } from '../state/address';
import { linkSoFar } from '../state/session';
import { setState, useStore } from '../state/store';
import { useTheme } from '../state/theme';
import { Status } from '../transport/Status';
import { Timeline } from '../transport/Timeline';
import { Transport } from '../transport/Transport';
import { Button } from '../ui/Button';
import { Icon } from '../ui/Icon';
import { Part } from './Part';
import { Places } from './Places';

export function Header(): ReactNode {
  const embed = useStore((state) => state.embed);
  const training = useStore((state) => state.place === 'playground');
  const isRefused = useStore((state) => state.refusal !== null);
  return (
    <header className={`top ${embed ? 'embedded' : ''}`}>
      <div className={embed ? 'unseen' : 'brand'}>
        <img src="icon.svg" alt="" width={32} height={32} />
        <div>
          <h1>PINN Playground</h1>
          <p className="caption">Watch a network solve an equation</p>
        </div>
      </div>
      {!embed && <Places />}
      <div className="time">
        {training && !isRefused && (
          <>
            <Part name="transport">
              <Transport />
            </Part>
            <Part name="timeline">
              <Timeline />
            </Part>
          </>
        )}
      </div>
      {training && !isRefused && <Status />}
      <nav className="actions" aria-label="Page">
        {embed ? <WayOut /> : <Actions training={training} />}
      </nav>
    </header>
  );
}

const WayOut = (): ReactNode => (
  <Button
    icon="enlarge"
    label="Open in PINN Playground"
    help="Opens this experiment in the whole playground, in a new tab."
    className="quiet"
    onClick={() => open(addressOf(linkSoFar()), '_blank', 'noopener')}
  />
);

function Actions({ training }: { training: boolean }): ReactNode {
  const isRefused = useStore((state) => state.refusal !== null);
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  return (
    <>
      {training && (
        <>
          <Button
            icon="link"
            className="quiet"
            disabled={isRefused}
            help="Gives a link that reproduces this experiment, or embeds it in slides."
            onClick={() => setState({ dialog: 'share' })}
          >
            <span>Share</span>
          </Button>
          <Button
            icon="folder"
            className="quiet"
            help="Saves, resumes, exports and imports runs."
            onClick={() => setState({ dialog: 'library' })}
          >
            <span>Runs</span>
          </Button>
        </>
      )}
      <a
        className="button quiet bare"
        href="bench.html"
        aria-description="The benchmark: measures how fast each engine trains on this device."
      >
        <Icon name="gauge" />
        <span className="unseen">Benchmark</span>
      </a>
      <Button
        icon="theme"
        label={`Use the ${other} theme`}
        className="quiet"
        help={`Switches to ${other} colours.`}
        onClick={() => setState({ theme: other })}
      />
    </>
  );
}
