/**
 * A run's model as a TensorFlow.js graph model, from coordinates to unknowns in the problem's own units. A layers model
 * would not do: it has no sin activation.
 */
import { columnsOf, denseNodes, layersOf, type Network, type Node, operand } from '../engine/network';
import { coordinate } from '../expr/fields';
import { type Expr, number } from '../expr/graph';
import { substitute } from '../expr/traverse';
import { constant, type Coordinate, found } from '../problem/problem';
import { decodeFound } from '../train/deviceModel';
import { scaledCoordinate, scaleValues } from '../train/model';
import type { SavedRun } from '../train/run';
import { prepare, type Setup } from '../train/setup';
import { stageAt } from '../train/stages';
import { GraphDef, type Tensor } from './graphDef';

/** Beyond this many times its range from zero, float32 rounds a coordinate by more than 6e-5 of that range. */
const FARTHEST = 1024;

const isFar = ({ lower, upper }: Coordinate): boolean => Math.max(-lower, upper) > FARTHEST * (upper - lower);

/** With a far coordinate the model takes a second input, so that a call without it fails instead of misleading. */
function scaledCoordinates(graph: GraphDef, { problem, scales }: Setup, coordinates: Tensor): Tensor {
  const shifts = scales.inputs.map(({ shift }) => shift);
  let centred = graph.op('Sub', coordinates, graph.constant(shifts));
  if (problem.coordinates.some(isFar)) {
    const remainders = graph.placeholder('remainders', shifts.length);
    const shiftRemainders = graph.constant(shifts.map((shift) => shift - Math.fround(shift)));
    centred = graph.op('AddV2', centred, graph.op('Sub', remainders, shiftRemainders));
  }
  return graph.op('RealDiv', centred, graph.constant(scales.inputs.map(({ size }) => size)));
}

/** The network's outputs, a column each. */
function outputsOf(
  graph: GraphDef,
  network: Network,
  weights: Float32Array,
  inputs: (columns: number[]) => Tensor,
): Tensor[] {
  const layers = layersOf(network);
  const tensors = new Map<Node, Tensor>();
  function tensorOf(node: Node): Tensor {
    const operands = node.operands.map((each) => tensors.get(each) as Tensor);
    if (node.kind === 'input') return inputs(columnsOf(node, network.inputs));
    if (node.kind === 'pointwise')
      return graph.expression(node.formula, new Map(operands.map((tensor, i) => [operand(i), tensor])));
    const { inputs: rows, outputs, offset } = layers[denseNodes(network).indexOf(node)];
    const biases = offset + rows * outputs;
    const product = graph.op('MatMul', operands[0], graph.constant(weights.subarray(offset, biases), [rows, outputs]));
    return graph.op('AddV2', product, graph.constant(weights.subarray(biases, biases + outputs)));
  }
  for (const node of network.nodes) tensors.set(node, tensorOf(node));
  return network.outputs.flatMap((node) => graph.columns(tensors.get(node) as Tensor, node.width));
}

/** By file name. */
export function tfjsModel(
  { config, checkpoint }: SavedRun,
  setup = prepare(stageAt(config, checkpoint.iteration)),
): Record<'model.json' | 'weights.bin', Uint8Array> {
  const { problem, model, scales } = setup;
  const { buffers } = checkpoint;
  const dimension = problem.coordinates.length;
  const graph = new GraphDef();
  const coordinates = graph.placeholder('coordinates', dimension);
  const scaled = scaledCoordinates(graph, setup, coordinates);
  const tensors = new Map([
    ...graph.columns(coordinates, dimension).map((column, axis) => [coordinate(axis), column] as const),
    ...graph.columns(scaled, dimension).map((column, axis) => [scaledCoordinate(axis), column] as const),
  ]);
  const numbers = new Map([
    ...scaleValues(scales),
    ...problem.constants.map(({ value }, k) => [constant(k), number(value)] as const),
    ...problem.found.map((_, k) => [found(k), number(decodeFound(problem, k, buffers[`theta.${k}`][0]))] as const),
  ]);
  const [zeros] = graph.columns(graph.op('ZerosLike', coordinates), dimension);
  const matrixOf = (exprs: Expr[]): Tensor =>
    graph.concat(
      substitute(exprs, numbers).map((expr) => {
        const column = graph.expression(expr, tensors);
        return expr.op === 'number' ? graph.op('AddV2', zeros, column) : column;
      }),
    );

  const inputs = (columns: number[]): Tensor => matrixOf(columns.map((j) => model.features[j]));
  outputsOf(graph, model.network, buffers[model.network.weights], inputs).forEach((column, j) =>
    tensors.set(operand(j), column),
  );
  const metadata = { title: problem.title, coordinates: problem.coordinates, unknowns: problem.unknowns };
  return graph.files('unknowns', matrixOf(model.transform), metadata);
}
