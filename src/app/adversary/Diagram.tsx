import type { ReactNode } from 'react';
import type { Phase } from '../../train/state';
import { Panel } from '../plot/Panel';
import { useStore } from '../state/store';
import { count, scientific } from '../ui/format';
import { usePhase } from './phase';

const [D, G, P] = ['discriminator', 'generator', 'physics'] as const;

/** Each arrow, with the phases in which something flows along it. Gradients run back from a loss to what it trains. */
const ARROWS: { path: string; phases: Phase[]; gradient?: boolean }[] = [
  { path: 'M112 62H166', phases: [P] },
  { path: 'M112 190C140 190 136 100 166 100', phases: [D, G] },
  { path: 'M112 210H336', phases: [D] },
  { path: 'M290 62H516', phases: [P] },
  { path: 'M290 104C320 104 306 170 336 170', phases: [D, G] },
  { path: 'M460 170C492 170 484 140 516 140', phases: [G] },
  { path: 'M460 210H516', phases: [D] },
  { path: 'M576 32C576 4 230 0 230 38', phases: [P], gradient: true },
  { path: 'M520 122C440 122 400 84 294 84', phases: [G], gradient: true },
  { path: 'M576 236C576 266 400 266 400 234', phases: [D], gradient: true },
];

/** The two networks and the three losses. */
export function Diagram({ run }: { run: number }): ReactNode {
  const picture = useStore((state) => state.frame?.runs[run]?.picture);
  const phase = usePhase(run);
  if (!picture) return null;
  const { settings } = picture;
  const lit = (phases: Phase[]): string => (phase === null ? '' : phases.includes(phase) ? 'lit' : 'dim');
  const loss = (index: string, value: number, y: number, of: Phase): ReactNode => (
    <Box x={520} y={y} className={`loss ${lit([of])}`} detail={scientific(value)}>
      <tspan className="symbol">L</tspan>
      <tspan className="index" dy={3}>
        {index}
      </tspan>
    </Box>
  );
  return (
    <Panel
      title="Who learns from what"
      className="diagram"
      caption="Solid arrows carry values, and dashed ones the gradient of a loss."
    >
      <svg
        viewBox="0 0 634 266"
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
        {ARROWS.map(({ path, phases, gradient }) => (
          <path
            key={path}
            d={path}
            className={`arrow ${gradient ? 'gradient' : ''} ${lit(phases)}`}
            markerEnd="url(#arrow-head)"
          />
        ))}
        <Box
          x={1}
          y={36}
          className={lit([P])}
          detail={`${count(picture.terms.reduce((sum, term) => sum + term.count, 0))} points`}
        >
          Collocation
        </Box>
        <Box x={1} y={174} className={lit([D, G])} detail={`${picture.labelled?.points.count ?? 0} samples`}>
          Labelled
        </Box>
        <Network
          x={170}
          y={42}
          className={lit([G, P])}
          name="Generator G"
          depth={settings.depth}
          width={settings.width}
        />
        <Network
          x={340}
          y={146}
          className={lit([D])}
          name="Discriminator D"
          depth={settings.discriminatorDepth}
          width={settings.discriminatorWidth}
        />
        <text className="flow" x={225} y={204}>
          real
        </text>
        <text className="flow" x={276} y={152}>
          generated
        </text>
        <text className="flow" x={400} y={56}>
          residuals
        </text>
        {loss('PINN', picture.loss, 34, P)}
        {loss('G', picture.generatorLoss, 109, G)}
        {loss('D', picture.discriminatorLoss, 184, D)}
      </svg>
    </Panel>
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
