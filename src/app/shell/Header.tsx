import type { ReactNode } from 'react';
import { addressOf } from '../state/address';
import { linkOf } from '../state/plan';
import { planSoFar } from '../state/session';
import { setState, useStore } from '../state/store';
import { useTheme } from '../state/theme';
import { Status } from '../transport/Status';
import { Timeline } from '../transport/Timeline';
import { Transport } from '../transport/Transport';
import { Button } from '../ui/Button';
import { Icon } from '../ui/Icon';
import { Part } from './Part';

export function Header(): ReactNode {
  const embed = useStore((state) => state.embed);
  return (
    <header className={`top ${embed ? 'embedded' : ''}`}>
      <div className={embed ? 'unseen' : 'brand'}>
        <img src="icon.svg" alt="" width={32} height={32} />
        <div>
          <h1>PINN Playground</h1>
          <p className="caption">Watch a network solve an equation</p>
        </div>
      </div>
      <div className="time">
        <Part name="transport">
          <Transport />
        </Part>
        <Part name="timeline">
          <Timeline />
        </Part>
      </div>
      <Status />
      <nav aria-label="Page">{embed ? <WayOut /> : <Actions />}</nav>
    </header>
  );
}

const WayOut = (): ReactNode => (
  <Button
    icon="enlarge"
    label="Open in PINN Playground"
    help="Opens this experiment in the whole playground, in a new tab."
    className="quiet"
    onClick={() => open(addressOf(linkOf(planSoFar())), '_blank', 'noopener')}
  />
);

function Actions(): ReactNode {
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  return (
    <>
      <Button
        icon="link"
        className="quiet"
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
      <a
        className="button quiet"
        href="bench.html"
        aria-description="Measures how fast each engine trains on this device."
      >
        <Icon name="gauge" />
        <span>Benchmark</span>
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
