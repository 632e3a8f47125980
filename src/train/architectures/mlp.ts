/** The multilayer perceptron: H ← σ(H·W + b), from H = x. */
import { range } from 'd3-array';
import { dense, pointwise } from '../../engine/network';
import type { Architecture } from './architecture';

export const mlp: Architecture = (x, { depth, width, activation }) =>
  range(depth).reduce((h) => pointwise(activation, dense(h, width)), x);
