/** A model with every part that a graph can have. No setting builds it. */
import { dense, input, networkOf, operand, pointwise } from '../src/engine/network';
import { coordinate } from '../src/expr/fields';
import { add, apply, exp, mul, neg, square, sub } from '../src/expr/graph';
import { constant } from '../src/problem/problem';
import { scaledCoordinate, unknownShift, unknownSize } from '../src/train/model';
import { initialWeights } from '../src/train/setup';
import { setupOf } from './runs';

const PROBLEM = `domain t in [0, 2], x in [-1, 3]
unknown u, v, a
let k = 0.3
find M = 2
equation u_t + M*a*v = k*u_xx
equation v_t = d(a*u, x)
periodic x
at t = 0: v = 1 + sin(x)
at x = 0: a = 2`;

const tanh = (z) => apply('tanh', z);

/**
 * u and v come from a network on Fourier features, with a skip connection, and u meets u(0, x) = cos x by its form.
 * a comes from a second network, of x alone, whose hidden layer is an output as well.
 */
export function composedSetup(settings = {}) {
  const setup = setupOf(PROBLEM, { points: 37, conditionPoints: 5, ...settings });
  const [t, x] = [0, 1].map(coordinate);
  const [waves, line] = [input(5), input(1)];
  const first = dense(
    pointwise((feature) => mul(0.5, feature), waves),
    5,
  );
  const hidden = pointwise(tanh, first);
  const second = pointwise((z) => exp(neg(square(z))), dense(hidden, 5));
  const joined = pointwise((h, skip, z, again) => add(mul(h, skip), mul(z, again)), second, hidden, first, first);
  const small = pointwise((z) => mul(z, z, z), dense(line, 2));
  const network = networkOf('G', [waves, line], [dense(joined, 2), dense(small, 1), small]);
  const model = {
    features: [
      scaledCoordinate(0),
      apply('sin', x),
      apply('cos', mul(constant(0), x)),
      mul(t, x),
      mul(1),
      scaledCoordinate(1),
    ],
    network,
    transform: [
      add(apply('cos', x), mul(sub(1, exp(neg(t))), apply('cosh', scaledCoordinate(1)), unknownSize(0), operand(0))),
      add(unknownShift(1), mul(operand(1), operand(0))),
      exp(add(operand(2), mul(0.1, operand(4)))),
    ],
  };
  const generator = initialWeights(network, 0).map((weight, i) => weight + 0.1 * Math.sin(i));
  return { ...setup, model, weights: { ...setup.weights, generator } };
}
