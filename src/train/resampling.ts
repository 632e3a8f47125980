/** Points that change during a run. Both kinds depend on the seed and the iteration, never on how it was batched. */
import type { YieldControl, Engine, Executable, Op } from '../engine/contract';
import type { Expr } from '../expr/graph';
import { selectPoints } from '../problem/points';
import type { Points } from '../problem/problem';
import { randomStream } from '../problem/random';
import { samplePoints } from '../problem/sampling';
import type { Declarations } from './declarations';
import type { PointColumns } from './pointColumns';
import { type HostStep, nextMultiple } from './optimizers/optimizer';
import type { PhysicsTerm } from './physics';
import { type Probe, residualProbe } from './probe';
import { batchPoints, type Setup } from './setup';
import type { Weights } from './state';

/** DGM's batches, sent ahead in a table so that the device need not wait for the host between iterations. */
export interface BatchSupply {
  /** The most iterations that one `send` covers. */
  rows: number;
  /** Copies the iteration's row into the terms' columns. */
  fetch: Op;
  row: Expr;
  send(executable: Executable, from: number, until: number): void;
}

const SUPPLY_FLOATS = 1 << 18;

export function batchSupply(
  declarations: Declarations,
  { problem, config }: Setup,
  termColumns: PointColumns[],
): BatchSupply {
  const buffers = termColumns.flatMap((columns) => columns.names);
  const { batch } = config.settings;
  const rows = Math.ceil(SUPPLY_FLOATS / (buffers.length * batch));
  const table = declarations.buffer('batches', rows * buffers.length * batch);
  const row = declarations.buffer('batches.row');
  return {
    rows,
    row,
    fetch: { kind: 'fetch', table: table.name, row: row.name, buffers },
    send(executable, from, until) {
      const values = new Float32Array((until - from) * buffers.length * batch);
      for (let iteration = from, at = 0; iteration < until; iteration++) {
        const points = batchPoints(problem, config.settings, iteration);
        for (const column of termColumns.flatMap((columns, term) => columns.valuesAt(points[term])))
          values.set(column, batch * at++);
      }
      executable.write(table.name, values);
      executable.write(row.name, [0]);
    },
  };
}

/** The pool that RAD chooses from, as a multiple of the equation's points. */
const POOL = 8;

/** Chooses `count` distinct indices with chances in proportion to |r| / mean|r| + 1, by an exponential race. */
export function chooseByResidual(sizes: Float64Array, count: number, uniform: () => number): number[] {
  const mean = sizes.reduce((total, size) => total + size / sizes.length, 0);
  const times = sizes.map((size) => -Math.log(1 - uniform()) / ((size / mean || 0) + 1));
  const cutoff = times.toSorted()[count - 1];
  return [...times.keys()].filter((n) => times[n] <= cutoff).slice(0, count);
}

function poolAt({ problem, config, points }: Setup, iteration: number): Points {
  const random = randomStream(config.settings.seed, 'pool', iteration);
  return samplePoints(problem, problem.terms[0].region, POOL * points[0].count, 'latin-hypercube', random);
}

/** The equation's points, from the buffer that records RAD's last draw. */
export const drawnPoints = (setup: Setup, draw: Float32Array): Points =>
  draw[0] > 0 ? selectPoints(poolAt(setup, draw[0]), draw.subarray(1)) : setup.points[0];

/** Residual-based adaptive distribution (RAD) of the equation's points. */
export class AdaptivePoints implements HostStep {
  points: Points;
  private probe?: Probe;
  /** The iteration of the last draw, then the indices chosen from its pool: enough to draw the same points again. */
  readonly draw: string;

  constructor(
    declarations: Declarations,
    private readonly engine: Engine,
    private readonly setup: Setup,
    private readonly term: PhysicsTerm,
    private readonly weightsOf: (executable: Executable) => Promise<Weights>,
  ) {
    this.points = setup.points[0];
    this.draw = declarations.persistent('resampling.draw', 1 + this.points.count).name;
  }

  next(iteration: number): number {
    return nextMultiple(iteration, this.setup.config.settings.resampleEvery);
  }

  async run(executable: Executable, iteration: number, yieldControl?: YieldControl): Promise<void> {
    const pool = poolAt(this.setup, iteration);
    this.probe?.move(pool);
    this.probe ??= await residualProbe(this.engine, this.setup, 0, pool, yieldControl);
    const components = await this.probe.evaluate(await this.weightsOf(executable));
    const scales = this.setup.scales.residuals[0];
    const sizes = new Float64Array(pool.count).map((_, n) =>
      Math.sqrt(components.reduce((total, r, c) => total + (r[n] / scales[c]) ** 2, 0)),
    );
    const { uniform } = randomStream(this.setup.config.settings.seed, 'choice', iteration);
    const chosen = chooseByResidual(sizes, this.points.count, uniform);
    executable.write(this.draw, [iteration, ...chosen]);
    this.adopt(executable, selectPoints(pool, chosen));
    const { weighting } = this.term;
    if (!weighting) return;
    const [state] = await executable.read([weighting.state]);
    executable.write(weighting.state, state.fill(weighting.fresh(state)));
  }

  restore(executable: Executable, draw: Float32Array): void {
    this.adopt(executable, drawnPoints(this.setup, draw));
  }

  private adopt(executable: Executable, points: Points): void {
    this.points = points;
    this.term.columns.write(executable, this.points);
  }

  dispose(): void {
    this.probe?.dispose();
  }
}
