/** The functions that a hidden neuron can apply. Their jets and both exports are derived from these formulas. */
import { apply, type Expr } from '../expr/graph';

export const ACTIVATIONS = {
  tanh: (z: Expr): Expr => apply('tanh', z),
  sin: (z: Expr): Expr => apply('sin', z),
};

export type Activation = keyof typeof ACTIVATIONS;
