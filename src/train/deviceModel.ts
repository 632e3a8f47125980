/** A model as an engine sees it: a problem's expressions become those of a batch of points. */
import { range } from 'd3-array';
import type { Batch } from '../engine/contract';
import { chainRule, type Channel, channelBindings, output } from '../engine/jet';
import { type Network, widthOf } from '../engine/network';
import { evaluateOne } from '../expr/evaluate';
import { along, coordinate } from '../expr/fields';
import { add, apply, type Expr, mul, sum, ZERO } from '../expr/graph';
import { substitute } from '../expr/traverse';
import { bindingsAt } from '../problem/points';
import { found, type Problem, unknown } from '../problem/problem';
import { channelsFor } from './channels';
import type { Declarations } from './declarations';
import { type Model, scaledCoordinates, unknownShift, unknownSize } from './model';
import { PointColumns } from './pointColumns';
import type { Scales } from './scales';
import type { Setup } from './setup';

/** A constant to find is size · sinh θ: it can change sign, and steps of one size in θ cross orders of magnitude. */
const sizeOf = (problem: Problem, index: number): number => Math.abs(problem.found[index].guess) || 1;
export const encodeFound = (problem: Problem, index: number, value: number): number =>
  Math.asinh(value / sizeOf(problem, index));
export const decodeFound = (problem: Problem, index: number, theta: number): number =>
  sizeOf(problem, index) * Math.sinh(theta);

/** Some expressions on a set of points. */
export interface Evaluation {
  /** All of a batch but what it computes. */
  batch: Pick<Batch, 'count' | 'channels' | 'inputs'>;
  /** The expressions, over the batch's outputs and buffers. */
  values: Expr[];
  columns: PointColumns;
}

export class DeviceModel {
  readonly problem: Problem;
  readonly scales: Scales;
  readonly network: Network;
  /** The θ of each constant to find. */
  readonly foundParameters: Expr[];
  readonly found: Expr[];
  /** Of each unknown. */
  readonly outputs: { shift: Expr; size: Expr }[];
  private readonly model: Model;

  constructor(
    readonly declarations: Declarations,
    { problem, scales, model, weights }: Setup,
  ) {
    this.problem = problem;
    this.scales = scales;
    this.network = model.network;
    declarations.persistent(this.network.weights, weights.generator);
    this.foundParameters = problem.found.map(({ guess }, k) =>
      declarations.persistent(`theta.${k}`, [encodeFound(problem, k, guess)]),
    );
    this.found = this.foundParameters.map((theta, k) => mul(sizeOf(problem, k), apply('sinh', theta)));
    this.outputs = scales.outputs.map(({ shift, size }, k) => ({
      shift: declarations.given(unknownShift(k).name, [shift]),
      size: declarations.given(unknownSize(k).name, [size]),
    }));
    const scaled = scaledCoordinates(scales);
    this.model = {
      ...model,
      features: substitute(model.features, scaled),
      transform: substitute(model.transform, scaled),
    };
  }

  /** Moves a channel's weights that depend on the problem's constants into buffers. */
  private withBuffers({ site, parts }: Channel, prefix: string): Channel {
    const constants = bindingsAt(this.problem, { count: 0, coordinates: [] });
    const placed = parts.map(({ weight, axes }, k) => ({
      axes,
      weight:
        weight.op === 'number' ? weight : this.declarations.given(`${prefix}.${k}`, [evaluateOne(weight, constants)]),
    }));
    return { site, parts: placed };
  }

  /** Site 1 is a point's partner across `periodicAxis`. */
  private atSite(expr: Expr, site: number, periodicAxis?: number): Expr {
    if (site === 0 || periodicAxis === undefined) return expr;
    const { lower, upper } = this.problem.coordinates[periodicAxis];
    const x = coordinate(periodicAxis);
    return substitute([expr], new Map([[x, add(x, upper - lower)]]))[0];
  }

  evaluate(prefix: string, exprs: Expr[], count: number, periodicAxis?: number): Evaluation {
    const { problem, declarations, network, model } = this;
    const columns = new PointColumns(declarations, problem, prefix, count);
    const channels = channelsFor(problem, exprs).map((channel, c) =>
      this.withBuffers(channel, `${prefix}.channel${c}`),
    );

    // A slope that is a number depends on the scales. It is a buffer, so that other scales compile nothing.
    const onDevice = (value: Expr, name: string): Expr =>
      value === ZERO ? ZERO : value.op === 'number' ? declarations.given(name, [value.value]) : columns.column(value);
    const inputs = channels.map(({ site, parts }) =>
      model.features.map((feature, j) =>
        sum(
          parts.map(({ weight, axes }) =>
            mul(weight, onDevice(this.atSite(along(feature, axes), site, periodicAxis), `feature${j}.${axes}`)),
          ),
        ),
      ),
    );

    const constants = new Map(this.found.map((value, k) => [found(k), value]));
    const outputs = range(widthOf(network.outputs)).map((j) => (c: number) => output(c, j));
    const computed = [
      ...outputs.flatMap((channelOf) => channels.map((_, c) => channelOf(c))),
      ...this.outputs.flatMap(({ shift, size }) => [shift, size]),
      ...channels.flatMap(({ parts }) => parts.map(({ weight }) => weight)).filter(({ op }) => op === 'variable'),
    ];
    const kept = new Map([...constants, ...computed.map((node) => [node, node] as const)]);
    const unknowns = model.transform.flatMap((transform, k) => {
      const values = chainRule(channels, transform, outputs).map((value, c) =>
        this.atSite(value, channels[c].site, periodicAxis),
      );
      const placed = columns.hoist(values, kept);
      return channelBindings(
        channels,
        (axes, site) => unknown(k, axes, site),
        (c) => placed[c],
      );
    });
    return {
      batch: { count, channels, inputs },
      values: columns.hoist(exprs, new Map([...unknowns, ...constants])),
      columns,
    };
  }

  /** The residual components of term number `term`. */
  residuals(term: number, count: number): Evaluation {
    const { residuals, region } = this.problem.terms[term];
    return this.evaluate(`term${term}`, residuals, count, region.kind === 'periodic' ? region.axis : undefined);
  }
}

export const squaredNorm = (components: Expr[]): Expr => sum(components.map((r) => mul(r, r)));
