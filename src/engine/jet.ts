/**
 * Jets: the derivatives of a network travel forward beside its value, a channel each. A linear layer treats every
 * channel alike; this file derives what an activation does to them, forward and backward, for any set of channels.
 */
import { derivative, gradient } from '../expr/differentiate';
import { along, type Axes, field } from '../expr/fields';
import { apply, type Expr, mul, ONE, square, sub, sum, variable, ZERO } from '../expr/graph';
import { substitute } from '../expr/traverse';

/**
 * Σ weight · ∂^axes, at one of the sites where a point evaluates the network. Most channels have a single part.
 * The first weight is 1, and the others may read buffers of one element.
 */
export interface Channel {
  site: number;
  parts: { weight: Expr; axes: Axes }[];
}

/** All that an engine knows about derivatives. */
export interface Jet {
  channels: number;
  /** The channels that hold values, and so receive the bias. */
  biased: number[];
  /** Of `preactivation(c)`: a neuron's output channels, then anything else that `backward` needs. */
  forward: Expr[];
  /** Of `kept(k)`, which is `forward[k]`, and the outputs' `adjoint(c)`: the adjoints of the pre-activations. */
  backward: Expr[];
}

export const preactivation = (channel: number): Expr => variable(`$z${channel}`);
export const kept = (index: number): Expr => variable(`$a${index}`);
export const adjoint = (channel: number): Expr => variable(`$d${channel}`);
/** A channel of one of the network's outputs. */
export const output = (channel: number, index: number): Expr => variable(`$y${channel}_${index}`);

interface Activation {
  of(z: Expr): Expr;
  /** σ′ in terms of σ, where there is such a formula: it spares the backward pass half of its memory. */
  slopeFromValue?(a: Expr): Expr;
}

const ACTIVATIONS = {
  tanh: { of: (z: Expr): Expr => apply('tanh', z), slopeFromValue: (a: Expr): Expr => sub(1, square(a)) },
  sin: { of: (z: Expr): Expr => apply('sin', z) },
} satisfies Record<string, Activation>;

export type ActivationName = keyof typeof ACTIVATIONS;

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

/** `channels` must include every lower derivative that the chain rule brings in. */
export function deriveJet(channels: readonly Channel[], activationName: ActivationName): Jet {
  const activation: Activation = ACTIVATIONS[activationName];
  const count = channels.length;

  /** The channels of f(a, b), for functions a and b whose channels are given. */
  function channelsOf(f: (a: Expr, b: Expr) => Expr, ...operands: ((channel: number) => Expr)[]): Expr[] {
    const operand = (i: number, site: number, axes: Axes = []): Expr => field(`operand ${i} ${site}`, axes);
    const bindings = operands.flatMap((valueOf, i) =>
      channelBindings(channels, (axes, site) => operand(i, site, axes), valueOf),
    );
    const derivatives = channels.map(({ site, parts }) =>
      sum(parts.map(({ weight, axes }) => mul(weight, along(f(operand(0, site), operand(1, site)), axes)))),
    );
    return substitute(derivatives, new Map(bindings));
  }

  const forward = channelsOf(activation.of, preactivation);
  let slope = channels.map((_, c) => kept(count + c));
  if (activation.slopeFromValue) slope = channelsOf(activation.slopeFromValue, kept);
  else forward.push(...channelsOf((z) => derivative(activation.of(z), () => ONE), preactivation));

  // δa = σ′(z)·δz holds as functions of position, so it holds channel by channel; the backward pass is its transpose.
  const deltaZ = channels.map((_, c) => variable(`$delta${c}`));
  const deltaA = channelsOf(
    mul,
    (c) => slope[c],
    (c) => deltaZ[c],
  );
  return {
    channels: count,
    biased: channels.flatMap(({ parts }, c) => (parts[0].axes.length === 0 ? [c] : [])),
    forward,
    backward: gradient(sum(deltaA.map((delta, c) => mul(adjoint(c), delta))), deltaZ),
  };
}
