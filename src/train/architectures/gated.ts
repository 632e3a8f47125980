/**
 * The gated ("modified") perceptron of Wang, Teng and Perdikaris (arXiv:2001.04536). Two encodings of the inputs reach
 * every layer, which chooses between them. From H = x:
 *
 *     U = σ(x·W_U + b_U),    V = σ(x·W_V + b_V),    Z = σ(H·W + b),    H ← (1 − Z)·U + Z·V
 */
import { range } from 'd3-array';
import { dense, type Node, pointwise } from '../../engine/network';
import { add, type Expr, mul, sub } from '../../expr/graph';
import type { Architecture } from './architecture';

const gate = (u: Expr, v: Expr, z: Expr): Expr => add(u, mul(z, sub(v, u)));

export const gated: Architecture = (x, { depth, width, activation }) => {
  const layer = (from: Node): Node => pointwise(activation, dense(from, width));
  const [u, v] = [layer(x), layer(x)];
  return range(depth).reduce((h) => pointwise(gate, u, v, layer(h)), x);
};
