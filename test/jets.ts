/** A second, slow way to a problem's residuals: the network written out as one expression and differentiated. */
import { Matrix } from 'ml-matrix';
import { columnsOf, denseNodes, layersOf, operand, parameterCount } from '../src/engine/network';
import { evaluate } from '../src/expr/evaluate';
import { along, coordinate, fieldOf } from '../src/expr/fields';
import { add, div, mul, sub, sum, variable } from '../src/expr/graph';
import { substitute, variablesOf } from '../src/expr/traverse';
import { bindingsAt } from '../src/problem/points';
import { found, unknown } from '../src/problem/problem';
import { scaledCoordinate, scaleValues } from '../src/train/model';
import { expectRelative, linearised } from './runs';

/**
 * Returns a function of the parameters (the weights, then the constants to find) that gives, in float64,
 * residuals[term][component][point].
 */
export function residualsOf({ problem, model, scales, points }) {
  const { network } = model;
  const layers = layersOf(network);
  const parameters = Array.from({ length: parameterCount(network) }, (_, i) => variable(`parameter ${i}`));
  const withOperands = (exprs, operands) => substitute(exprs, new Map(operands.map((value, i) => [operand(i), value])));

  function unknownsAt(position) {
    const given = new Map([
      ...scaleValues(scales),
      ...position.flatMap((x, axis) => [
        [coordinate(axis), x],
        [scaledCoordinate(axis), div(sub(x, scales.inputs[axis].shift), scales.inputs[axis].size)],
      ]),
    ]);
    const features = substitute(model.features, given);
    const rows = new Map();
    for (const node of network.nodes) {
      const operands = node.operands.map((each) => rows.get(each));
      const entry = {
        input: (j) => features[columnsOf(node, network.inputs)[j]],
        pointwise: (j) =>
          withOperands(
            [node.formula],
            operands.map((row) => row[j]),
          )[0],
        dense(j) {
          const { offset } = layers[denseNodes(network).indexOf(node)];
          return sum([...operands[0], 1].map((value, i) => mul(value, parameters[offset + i * node.width + j])));
        },
      }[node.kind];
      rows.set(
        node,
        Array.from({ length: node.width }, (_, j) => entry(j)),
      );
    }
    return withOperands(
      substitute(model.transform, given),
      network.outputs.flatMap((node) => rows.get(node)),
    );
  }

  const terms = problem.terms.map(({ residuals, region }) => {
    const replacements = new Map();
    for (const site of [0, 1]) {
      const position = problem.coordinates.map(({ lower, upper }, axis) =>
        add(coordinate(axis), site === 1 && axis === region.axis ? upper - lower : 0),
      );
      unknownsAt(position).forEach((u, k) => {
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

/** For a problem with one constant to find: the optimiser's parameters, the scaled residuals of them, and Jᵀ there. */
export function leastSquares(setup) {
  const residuals = residualsOf(setup);
  const [{ guess }] = setup.problem.found;
  const start = [...setup.weights.generator, Math.asinh(1)];
  const r = (theta) => scaledResiduals(setup, residuals([...theta.slice(0, -1), guess * Math.sinh(theta.at(-1))]));
  return { start, r, jt: new Matrix(differences(r, start)) };
}

/** Holds an engine's JᵀJ and gradient to those of finite differences. */
export async function expectTrueJacobian(engine, setup) {
  const { start, r, jt } = leastSquares(setup);
  const [gram, gradient] = await linearised(engine, setup);
  expectRelative(gram, jt.mmul(jt.transpose()).to1DArray());
  expectRelative(
    gradient,
    jt
      .mmul(Matrix.columnVector(r(start)))
      .mul(2)
      .to1DArray()
      .slice(0, -1),
  );
}
