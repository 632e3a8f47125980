/** A network's parameters as the generated kernels read them. Offsets count floats. */
import { Cursor, pad } from './memory';
import { type Layer, layersOf, type Network, parameterCount } from './network';

export interface PackedLayer extends Layer {
  /** [pad(inputs)][pad(outputs)] */
  weights: number;
  bias: number;
  /** [pad(outputs)][pad(inputs)] */
  transposed: number;
}

/** A network's parameters, copied so that every row is whole vectors. */
export interface Packing {
  layers: PackedLayer[];
  /** Of the weights and biases alone, which come first. A partial gradient has this layout. */
  gradientLength: number;
  /** For each packed float, the parameter that it copies, or −1 for padding. */
  sources: Int32Array;
  /** For each parameter, where it lies among the packed weights and biases. */
  places: Int32Array;
}

export function packingOf(network: Network): Packing {
  const cursor = new Cursor();
  const direct = layersOf(network).map((layer) => ({
    ...layer,
    weights: cursor.take(pad(layer.inputs) * pad(layer.outputs)),
    bias: cursor.take(pad(layer.outputs)),
  }));
  const gradientLength = cursor.end;
  const layers = direct.map((layer) => ({ ...layer, transposed: cursor.take(layer.bias - layer.weights) }));
  const sources = new Int32Array(cursor.end).fill(-1);
  const places = new Int32Array(parameterCount(network));
  for (const { inputs, outputs, offset, weights, bias, transposed } of layers) {
    for (let i = 0, parameter = offset; i <= inputs; i++) {
      for (let j = 0; j < outputs; j++, parameter++) {
        places[parameter] = (i < inputs ? weights + i * pad(outputs) : bias) + j;
        sources[places[parameter]] = parameter;
        if (i < inputs) sources[transposed + j * pad(inputs) + i] = parameter;
      }
    }
  }
  return { layers, gradientLength, sources, places };
}
