import type { ReactNode } from 'react';
import { Dots } from '../plot/Dots';
import { DotKey } from '../plot/Legend';
import { Panel } from '../plot/Panel';
import { Plot } from '../plot/Plot';
import { useStore } from '../state/store';
import { runColour } from '../ui/RunName';

/** Up to this many samples get marks of their own; more are small dots. */
const FEW = 150;

/** D's output for each labelled sample, and for the generator's value at the same point. */
export function SampleOutputs({ run }: { run: number }): ReactNode {
  const adversary = useStore((state) => state.frame?.runs[run]?.picture.adversary);
  if (!adversary) return null;
  const { real, generated } = adversary;
  const xs = Array.from(real, (_, sample) => sample + 1);
  const radius = real.length > 30 ? 2.5 : 5;
  const legend = (
    <span className="legend">
      <DotKey colour="var(--ink)" hollow>
        real
      </DotKey>
      <DotKey colour={runColour(run)}>generated</DotKey>
      <span>1 means “real”. Where the two meet, D is fooled.</span>
    </span>
  );
  return (
    <Panel title="D's output for each sample" figureId={{ kind: 'sampleOutputs', run }} caption={legend}>
      <Plot
        label="D's output for real and generated samples"
        x={{ name: 'j', range: [0.4, real.length + 0.6] }}
        y={{ name: 'D', range: [-0.06, 1.06] }}
        ruled
        under={(area) =>
          real.length > FEW && (
            <Dots
              area={area}
              sets={[
                { xs, ys: real, colour: 'ink', size: 2 },
                { xs, ys: generated, colour: `run-${run}`, size: 2 },
              ]}
            />
          )
        }
      >
        {({ x, y }) =>
          real.length <= FEW &&
          xs.map((sample, index) => (
            <g key={sample} className="sample-pair" transform={`translate(${x(sample)})`}>
              <line y1={y(real[index])} y2={y(generated[index])} />
              <circle cy={y(generated[index])} r={radius} fill={runColour(run)} />
              <circle cy={y(real[index])} r={radius + 2} className="real" />
            </g>
          ))
        }
      </Plot>
    </Panel>
  );
}
