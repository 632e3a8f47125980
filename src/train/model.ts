/** A model: coordinates → features → a network's graph → output transform → unknowns. */
import { dense, input, type Network, networkOf, operand } from '../engine/network';
import { coordinate } from '../expr/fields';
import { add, type Expr, mul, number, sub, variable } from '../expr/graph';
import type { Problem } from '../problem/problem';
import { ACTIVATIONS } from './activations';
import type { Architecture, Shape } from './architectures/architecture';
import { mlp } from './architectures/mlp';
import { ARCHITECTURES } from './architectures/table';
import type { Scales } from './scales';
import type { Settings } from './settings';

/** A coordinate as scaling maps it. */
export const scaledCoordinate = (axis: number): Expr => variable(`scaled ${axis}`);
/** Where scaling expects unknown number `index` to lie, and by how much to vary. */
export const unknownShift = (index: number): Expr => variable(`shift.${index}`);
export const unknownSize = (index: number): Expr => variable(`size.${index}`);

export const scaledCoordinates = ({ inputs }: Scales): Map<Expr, Expr> =>
  new Map(inputs.map(({ shift, size }, axis) => [scaledCoordinate(axis), mul(1 / size, sub(coordinate(axis), shift))]));

/** The unknowns' shifts and sizes, as numbers. */
export const scaleValues = ({ outputs }: Scales): Map<Expr, Expr> =>
  new Map(
    outputs.flatMap(({ shift, size }, k) => [
      [unknownShift(k), number(shift)],
      [unknownSize(k), number(size)],
    ]),
  );

/** Features and transform may read `coordinate`, `scaledCoordinate` and the problem's constants. */
export interface Model {
  /** One for each input of the network. */
  features: Expr[];
  /** G: one network, or several side by side in one graph. */
  network: Network;
  /** One for each unknown. It may also read the network's outputs, as `operand`s, and the unknowns' shifts and sizes. */
  transform: Expr[];
}

function singleNetwork(
  weights: string,
  inputs: number,
  outputs: number,
  architecture: Architecture,
  shape: Shape,
): Network {
  const x = input(inputs);
  return networkOf(weights, [x], [dense(architecture(x, shape), outputs)]);
}

export function modelOf(
  { coordinates, unknowns }: Problem,
  { architecture, depth, width, activation }: Settings,
): Model {
  const shape = { depth, width, activation: ACTIVATIONS[activation] };
  return {
    features: coordinates.map((_, axis) => scaledCoordinate(axis)),
    network: singleNetwork('G', coordinates.length, unknowns.length, ARCHITECTURES[architecture], shape),
    transform: unknowns.map((_, k) => add(mul(unknownSize(k), operand(k)), unknownShift(k))),
  };
}

/** D: scaled coordinates and unknowns → the logit of "this is a labelled sample". */
export const discriminatorOf = ({ coordinates, unknowns }: Problem, settings: Settings): Network =>
  singleNetwork('D', coordinates.length + unknowns.length, 1, mlp, {
    depth: settings.discriminatorDepth,
    width: settings.discriminatorWidth,
    activation: ACTIVATIONS.tanh,
  });
