import { type ReactNode, useRef } from 'react';
import type { Phase } from '../../train/state';
import { Panel } from '../plot/Panel';
import { useStore } from '../state/store';
import { count, scientific } from '../ui/format';
import { useSize } from '../ui/hooks';
import { type Arrow, ARROWS, FLOWS, type Layout, layoutFor } from './layouts';
import { usePhase } from './phase';

const [D, G, P] = ['discriminator', 'generator', 'physics'] as const;

/** The two networks and the three losses. */
export function Diagram({ run }: { run: number }): ReactNode {
  const room = useRef<HTMLDivElement>(null);
  const { width } = useSize(room);
  return (
    <Panel
      title="Who learns from what"
      className="diagram"
      caption="Solid arrows carry values, and dashed ones the gradient of a loss."
    >
      <div ref={room}>
        <Drawing run={run} layout={layoutFor(width)} />
      </div>
    </Panel>
  );
}

function Drawing({ run, layout: { width, height, places, paths } }: { run: number; layout: Layout }): ReactNode {
  const picture = useStore((state) => state.frame?.runs[run]?.picture);
  const phase = usePhase(run);
  if (!picture) return null;
  const { settings } = picture;
  const lit = (phases: Phase[]): string => (phase === null ? '' : phases.includes(phase) ? 'lit' : 'dim');
  const loss = (index: string, value: number, of: Phase): ReactNode => (
    <Box {...places[`${of}Loss`]} className={`loss ${lit([of])}`} detail={scientific(value)}>
      <tspan className="symbol">L</tspan>
      <tspan className="index" dy={3}>
        {index}
      </tspan>
    </Box>
  );
  return (
    <svg
      viewBox={`0 0 ${width} ${height}`}
      style={{ maxWidth: 1.13 * width }}
      role="img"
      aria-label="The generator feeds the physics loss and the discriminator, which feeds L_G and L_D."
    >
      <marker
        id="arrow-head"
        viewBox="0 0 8 8"
        refX={5}
        refY={4}
        markerWidth={8}
        markerHeight={8}
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0 0l8 4-8 4z" fill="context-stroke" />
      </marker>
      {Object.entries<Arrow>(ARROWS).map(([name, { phases, gradient }]) => (
        <path
          key={name}
          d={paths[name as keyof typeof ARROWS]}
          className={`arrow ${gradient ? 'gradient' : ''} ${lit(phases)}`}
          markerEnd="url(#arrow-head)"
        />
      ))}
      <Box
        {...places.collocation}
        className={lit([P])}
        detail={`${count(picture.terms.reduce((sum, term) => sum + term.count, 0))} points`}
      >
        Collocation
      </Box>
      <Box {...places.labelled} className={lit([D, G])} detail={`${picture.labelled?.points.count ?? 0} samples`}>
        Labelled
      </Box>
      <Network
        {...places.generator}
        className={lit([G, P])}
        name="Generator G"
        depth={settings.depth}
        width={settings.width}
      />
      <Network
        {...places.discriminator}
        className={lit([D])}
        name="Discriminator D"
        depth={settings.discriminatorDepth}
        width={settings.discriminatorWidth}
      />
      {FLOWS.map((flow) => (
        <text key={flow} className="flow" {...places[flow]}>
          {flow}
        </text>
      ))}
      {loss('PINN', picture.loss, P)}
      {loss('G', picture.generatorLoss, G)}
      {loss('D', picture.discriminatorLoss, D)}
    </svg>
  );
}

interface Place {
  x: number;
  y: number;
  className: string;
}

const Box = ({ x, y, className, detail, children }: Place & { detail: string; children: ReactNode }): ReactNode => (
  <g className={`box ${className}`} transform={`translate(${x} ${y})`}>
    <rect width={112} height={52} rx={10} />
    <text x={56} y={22} className="title">
      {children}
    </text>
    <text x={56} y={41} className="detail">
      {detail}
    </text>
  </g>
);

/** A sketch of a network: up to five of its layers, each fully joined to the next. */
function Network({
  x,
  y,
  className,
  name,
  depth,
  width,
}: Place & { name: string; depth: number; width: number }): ReactNode {
  const sizes = [2, ...new Array<number>(Math.min(depth, 5)).fill(Math.min(width, 3)), 1];
  const layers = sizes.map((size, layer) =>
    Array.from({ length: size }, (_, neuron) => [
      18 + (84 * layer) / (sizes.length - 1),
      43 + 12 * (neuron - (size - 1) / 2),
    ]),
  );
  const wires = layers
    .slice(1)
    .flatMap((layer, before) => layer.flatMap((to) => layers[before].map((from) => `M${from}L${to}`)));
  return (
    <g className={`box ${className}`} transform={`translate(${x} ${y})`}>
      <rect width={120} height={84} rx={10} />
      <text x={60} y={19} className="title">
        {name}
      </text>
      <path className="wires" d={wires.join('')} />
      {layers.flat().map(([cx, cy], index) => (
        <circle key={index} {...{ cx, cy }} r={3} />
      ))}
      <text x={60} y={76} className="detail">
        {depth} × {width}
      </text>
    </g>
  );
}
