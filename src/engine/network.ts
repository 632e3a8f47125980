/** Where a network's parameters lie in its buffer. */
import type { Matrix, Network } from './contract';

export interface Layer {
  inputs: number;
  outputs: number;
  /** Of weights[0][0]. The biases follow as row number `inputs`. */
  offset: number;
}

export function layersOf({ inputs, depth, width, outputs }: Network): Layer[] {
  let end = 0;
  return Array.from({ length: depth + 1 }, (_, l) => {
    const layer = { inputs: l === 0 ? inputs : width, outputs: l === depth ? outputs : width, offset: end };
    end += (layer.inputs + 1) * layer.outputs;
    return layer;
  });
}

export const parameterCount = (network: Network): number =>
  layersOf(network).reduce((count, { inputs, outputs }) => count + (inputs + 1) * outputs, 0);

/** A layer's weights with the bias as one more row, in any buffer laid out like the network's. */
export const layerMatrix = (buffer: string, { inputs, outputs, offset }: Layer): Matrix => ({
  buffer,
  offset,
  rows: inputs + 1,
  columns: outputs,
});

/** The shape of a matrix as it enters a product, and the steps between its rows and between its columns. */
export const viewOf = ({
  rows,
  columns,
  transposed,
}: Matrix): { rows: number; columns: number; rowStep: number; columnStep: number } =>
  transposed
    ? { rows: columns, columns: rows, rowStep: 1, columnStep: columns }
    : { rows, columns, rowStep: columns, columnStep: 1 };
