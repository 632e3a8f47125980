/**
 * Jets: the derivatives of a network travel forward beside its value, a channel each. A dense node treats every channel
 * alike; this file derives what a pointwise formula does to them, forward and backward, for any set of channels.
 */
import { range } from 'd3-array';
import { derivative, gradient } from '../expr/differentiate';
import { along, type Axes, field } from '../expr/fields';
import { type Expr, mul, ONE, sum, variable, ZERO } from '../expr/graph';
import { substitute, variablesOf } from '../expr/traverse';
import { operand, type PointwiseNode } from './network';

/**
 * Σ weight · ∂^axes, at one of the sites where a point evaluates the network. Most channels have a single part.
 * The first weight is 1, and the others may read buffers of one element.
 */
export interface Channel {
  site: number;
  parts: { weight: Expr; axes: Axes }[];
}

/** The channels that hold values, and so receive biases. */
export const valueChannels = (channels: readonly Channel[]): number[] =>
  channels.flatMap(({ parts }, c) => (parts[0].axes.length === 0 ? [c] : []));

/** A channel of a node's operand number `index`. */
export const operandChannel = (channel: number, index = 0): Expr => variable(`$z${channel}${"'".repeat(index)}`);
/** What the forward step stored as `forward[index]`. */
export const stored = (index: number): Expr => variable(`$a${index}`);
/** ∂objective/∂(a channel of the node). */
export const adjoint = (channel: number): Expr => variable(`$d${channel}`);
/** A channel of one of the network's outputs. */
export const output = (channel: number, index: number): Expr => variable(`$y${channel}_${index}`);

/**
 * Says what each derivative of a function is, given its channels. An expression can only depend on the parts of a
 * summed channel through their sum, so the first part may stand for all of it.
 */
export function channelBindings(
  channels: readonly Channel[],
  derivativeOf: (axes: Axes, site: number) => Expr,
  valueOf: (channel: number) => Expr,
): [Expr, Expr][] {
  return channels.flatMap(({ site, parts }, c) =>
    parts.map(({ axes }, i): [Expr, Expr] => [derivativeOf(axes, site), i ? ZERO : valueOf(c)]),
  );
}

type ChannelValues = (channel: number) => Expr;

/**
 * The channels of `formula`, which may read the coordinates, and in which `operand(i)` is a function whose channels are
 * `operands[i]`. `channels` must include every lower derivative that the chain rule brings in.
 */
export function chainRule(channels: readonly Channel[], formula: Expr, operands: readonly ChannelValues[]): Expr[] {
  const fieldAt = (i: number, site: number, axes: Axes = []): Expr => field(`operand ${i} ${site}`, axes);
  const bindings = operands.flatMap((valueOf, i) =>
    channelBindings(channels, (axes, site) => fieldAt(i, site, axes), valueOf),
  );
  const derivatives = channels.map(({ site, parts }) => {
    const [atSite] = substitute([formula], new Map(operands.map((_, i) => [operand(i), fieldAt(i, site)])));
    return sum(parts.map(({ weight, axes }) => mul(weight, along(atSite, axes))));
  });
  return substitute(derivatives, new Map(bindings));
}

const operandsOf = ({ operands }: PointwiseNode): ChannelValues[] =>
  operands.map((_, i) => (c) => operandChannel(c, i));

/** A node's channels, from `operandChannel`s. */
export const forwardJet = (channels: readonly Channel[], node: PointwiseNode): Expr[] =>
  chainRule(channels, node.formula, operandsOf(node));

/** δy = slope·δx holds as functions of position, so it holds channel by channel; the backward step is its transpose. */
function adjointsThrough(channels: readonly Channel[], slope: Expr[]): Expr[] {
  const deltaX = channels.map((_, c) => variable(`$delta${c}`));
  const deltaY = chainRule(channels, mul(operand(0), operand(1)), [(c) => slope[c], (c) => deltaX[c]]);
  return gradient(sum(deltaY.map((delta, c) => mul(adjoint(c), delta))), deltaX);
}

const slopeOf = ({ formula }: PointwiseNode, i: number): Expr =>
  derivative(formula, (x) => (x === operand(i) ? ONE : ZERO));

export interface Jet {
  /** The node's channels, then anything else that `backward` needs. */
  forward: Expr[];
  /** backward[operand][channel]: its adjoint, from the node's `adjoint`s. */
  backward: Expr[][];
}

/** For a node whose operands are still there on the way back, as `operandChannel`s. */
export const pointwiseJet = (channels: readonly Channel[], node: PointwiseNode): Jet => ({
  forward: forwardJet(channels, node),
  backward: node.operands.map((_, i) =>
    adjointsThrough(channels, chainRule(channels, slopeOf(node, i), operandsOf(node))),
  ),
});

/** For a node that overwrites its one operand. The way back reads only what was `stored`. */
export function activationJet(channels: readonly Channel[], node: PointwiseNode): Jet {
  const forward = forwardJet(channels, node);
  const slope = slopeOf(node, 0);
  // A slope that can be written in the node's own value, as tanh's can, spares half of the memory.
  const [fromValue] = substitute([slope], new Map([[node.formula, operand(1)]]));
  if (!variablesOf([fromValue]).includes(operand(0))) {
    const [renamed] = substitute([fromValue], new Map([[operand(1), operand(0)]]));
    return { forward, backward: [adjointsThrough(channels, chainRule(channels, renamed, [stored]))] };
  }
  return {
    forward: [...forward, ...chainRule(channels, slope, operandsOf(node))],
    backward: [adjointsThrough(channels, range(channels.length, 2 * channels.length).map(stored))],
  };
}
