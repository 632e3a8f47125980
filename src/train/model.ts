/** The generator G as an engine sees it: a problem's expressions become those of a batch of points. */
import type { Batch, Network } from '../engine/contract';
import { type Channel, channelBindings, deriveJet, output } from '../engine/jet';
import { evaluateOne } from '../expr/evaluate';
import { coordinate } from '../expr/fields';
import { add, apply, type Expr, mul, sub, sum, ZERO } from '../expr/graph';
import { bindingsAt } from '../problem/points';
import { found, type Problem, unknown } from '../problem/problem';
import { channelsFor } from './channels';
import type { Declarations } from './declarations';
import { PointColumns } from './pointColumns';
import { generatorOf } from './networks';
import type { Scales } from './scales';
import type { Settings } from './settings';

/** A constant to find is size · sinh θ: it can change sign, and steps of one size in θ cross orders of magnitude. */
const sizeOf = (problem: Problem, index: number): number => Math.abs(problem.found[index].guess) || 1;
export const encodeFound = (problem: Problem, index: number, value: number): number =>
  Math.asinh(value / sizeOf(problem, index));
export const decodeFound = (problem: Problem, index: number, theta: number): number =>
  sizeOf(problem, index) * Math.sinh(theta);

/** Some expressions on a set of points. */
export interface Evaluation {
  /** All of a batch but what it computes. */
  batch: Pick<Batch, 'count' | 'jet' | 'seeds'>;
  /** The expressions, over the batch's outputs and buffers. */
  values: Expr[];
  columns: PointColumns;
}

export class Model {
  readonly network: Network;
  readonly foundParameters: Expr[];
  /** The constants to find. */
  readonly found: Expr[];
  /** Unknown = shift + size · (the network's output). */
  readonly outputs: { shift: Expr; size: Expr }[];
  /** Input = (coordinate − centre) · stretch. */
  private readonly stretches: Expr[];

  constructor(
    readonly declarations: Declarations,
    readonly problem: Problem,
    private readonly settings: Settings,
    readonly scales: Scales,
    weights: Float32Array,
  ) {
    this.network = generatorOf(problem, settings);
    declarations.persistent(this.network.weights, weights);
    this.foundParameters = problem.found.map(({ guess }, k) =>
      declarations.persistent(`theta.${k}`, [encodeFound(problem, k, guess)]),
    );
    this.found = this.foundParameters.map((theta, k) => mul(sizeOf(problem, k), apply('sinh', theta)));
    this.stretches = scales.inputs.map(({ size }, axis) => declarations.given(`stretch.${axis}`, [1 / size]));
    this.outputs = scales.outputs.map(({ shift, size }, k) => ({
      shift: declarations.given(`shift.${k}`, [shift]),
      size: declarations.given(`size.${k}`, [size]),
    }));
  }

  /** The scaled coordinates of a point, or at site 1 of its partner across `periodicAxis`. */
  inputs(columns: PointColumns, site = 0, periodicAxis?: number): Expr[] {
    return this.scales.inputs.map(({ shift, size }, axis) => {
      const { lower, upper } = this.problem.coordinates[axis];
      const offset = site === 1 && axis === periodicAxis ? upper - lower : 0;
      return columns.column(mul(1 / size, sub(coordinate(axis), shift - offset)));
    });
  }

  private seedsOf({ site, parts }: Channel, columns: PointColumns, periodicAxis?: number): Expr[] {
    if (parts[0].axes.length === 0) return this.inputs(columns, site, periodicAxis);
    const weightAlong = (axis: number): Expr => parts.find(({ axes }) => axes.join() === String(axis))?.weight ?? ZERO;
    return this.stretches.map((stretch, axis) => mul(weightAlong(axis), stretch));
  }

  /** Moves a channel's weights that depend on the problem's constants into buffers. */
  private onDevice({ site, parts }: Channel, prefix: string): Channel {
    const constants = bindingsAt(this.problem, { count: 0, coordinates: [] });
    const placed = parts.map(({ weight, axes }, k) => ({
      axes,
      weight:
        weight.op === 'number' ? weight : this.declarations.given(`${prefix}.${k}`, [evaluateOne(weight, constants)]),
    }));
    return { site, parts: placed };
  }

  evaluate(prefix: string, exprs: Expr[], count: number, periodicAxis?: number): Evaluation {
    const { problem } = this;
    const columns = new PointColumns(this.declarations, problem, prefix, count);
    const channels = channelsFor(problem, exprs).map((channel, c) => this.onDevice(channel, `${prefix}.channel${c}`));
    const jet = deriveJet(channels, this.settings.activation);
    const onDevice = new Map([
      ...this.outputs.flatMap(({ shift, size }, k) =>
        channelBindings(
          channels,
          (axes, site) => unknown(k, axes, site),
          (c) => add(mul(size, output(c, k)), jet.biased.includes(c) ? shift : 0),
        ),
      ),
      ...this.found.map((value, k) => [found(k), value] as const),
    ]);
    const seeds = channels.map((channel) => this.seedsOf(channel, columns, periodicAxis));
    return { batch: { count, jet, seeds }, values: columns.hoist(exprs, onDevice), columns };
  }

  /** The residual components of term number `term`. */
  residuals(term: number, count: number): Evaluation {
    const { residuals, region } = this.problem.terms[term];
    return this.evaluate(`term${term}`, residuals, count, region.kind === 'periodic' ? region.axis : undefined);
  }
}

export const squaredNorm = (components: Expr[]): Expr => sum(components.map((r) => mul(r, r)));
