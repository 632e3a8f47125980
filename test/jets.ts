/** A second, slow way to a problem's residuals: the network written out as one expression and differentiated. */
import { layersOf } from '../src/engine/network';
import { evaluate } from '../src/expr/evaluate';
import { along, coordinate, fieldOf } from '../src/expr/fields';
import { add, apply, div, mul, sub, sum, variable } from '../src/expr/graph';
import { substitute, variablesOf } from '../src/expr/traverse';
import { bindingsAt } from '../src/problem/points';
import { found, unknown } from '../src/problem/problem';
import { generatorOf } from '../src/train/networks';

/**
 * Returns a function of the parameters (the weights, then the learnt constants) that gives, in float64,
 * residuals[term][component][point].
 */
export function residualsOf({ problem, config, scales, points }) {
  const { activation } = config.settings;
  const layers = layersOf(generatorOf(problem, config.settings));
  const parameters = [];
  const parameter = (i) => (parameters[i] ??= variable(`parameter ${i}`));

  function network(position) {
    const inputs = position.map((x, axis) => div(sub(x, scales.inputs[axis].shift), scales.inputs[axis].size));
    const outputs = layers.reduce(
      (a, { outputs: width, offset }, l) =>
        Array.from({ length: width }, (_, j) => {
          const z = sum([...a, 1].map((value, i) => mul(value, parameter(offset + i * width + j))));
          return l < layers.length - 1 ? apply(activation, z) : z;
        }),
      inputs,
    );
    return outputs.map((y, k) => add(scales.outputs[k].shift, mul(scales.outputs[k].size, y)));
  }

  const terms = problem.terms.map(({ residuals, region }) => {
    const replacements = new Map();
    for (const site of [0, 1]) {
      const position = problem.coordinates.map(({ lower, upper }, axis) =>
        add(coordinate(axis), site === 1 && axis === region.axis ? upper - lower : 0),
      );
      network(position).forEach((u, k) => {
        for (const node of variablesOf(residuals)) {
          const axes = fieldOf(node)?.axes;
          if (axes && node === unknown(k, axes, site)) replacements.set(node, along(u, axes));
        }
      });
    }
    return substitute(residuals, replacements);
  });
  const variables = [...parameters, ...problem.found.map((_, k) => found(k))];
  return (values) =>
    terms.map((residuals, term) => {
      const bindings = new Map([
        ...bindingsAt(problem, points[term]),
        ...variables.map((node, i) => [node, values[i]]),
      ]);
      return evaluate(residuals, bindings, points[term].count);
    });
}

/** The residuals as one vector, scaled so that its squared norm is the objective of `pinn`. */
export const scaledResiduals = ({ scales, points, config }, residuals) =>
  residuals.flatMap((components, term) => {
    const { lambda } = config.settings;
    const factor = Math.sqrt(lambda[Math.min(term, lambda.length - 1)] / points[term].count);
    return components.flatMap((r, c) => Array.from(r, (value) => (factor * value) / scales.residuals[term][c]));
  });

/** ∂f/∂x by central differences: a row for each element of x. */
export const differences = (f, x, h = 1e-6) =>
  Array.from(x, (_, i) => {
    const [ahead, behind] = [h, -h].map((step) => f(Array.from(x, (value, k) => value + (k === i ? step : 0))));
    return ahead.map((value, n) => (value - behind[n]) / (2 * h));
  });
