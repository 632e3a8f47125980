/**
 * A run's network as a TensorFlow.js graph model, from coordinates to unknowns in the problem's own units. A layers
 * model would not do: it has no sin activation.
 */
import { layersOf } from '../engine/network';
import { generatorOf } from '../train/networks';
import { prepare } from '../train/setup';
import { stageAt } from '../train/stages';
import type { SavedRun } from '../train/run';

const FLOAT = { type: 'DT_FLOAT' };
const shapeOf = (sizes: number[]): object => ({ dim: sizes.map((size) => ({ size: String(size) })) });

/** By file name. */
export function tfjsModel({ config, checkpoint }: SavedRun): Record<'model.json' | 'weights.bin', Uint8Array> {
  const { problem, scales } = prepare(stageAt(config, checkpoint.iteration));
  const network = generatorOf(problem, config.settings);
  const nodes: object[] = [
    { name: 'coordinates', op: 'Placeholder', attr: { dtype: FLOAT, shape: { shape: shapeOf([-1, network.inputs]) } } },
  ];
  const weights: { name: string; shape: number[]; values: ArrayLike<number> }[] = [];
  let last = 'coordinates';

  /** Applies `op` to the last node, and to a constant if there is one. */
  function then(name: string, op: string, values?: ArrayLike<number>, shape = [values?.length ?? 0]): void {
    const constant = `${name}/value`;
    if (values) {
      weights.push({ name: constant, shape, values });
      nodes.push({
        name: constant,
        op: 'Const',
        attr: { dtype: FLOAT, value: { tensor: { dtype: 'DT_FLOAT', tensorShape: shapeOf(shape) } } },
      });
    }
    nodes.push({ name, op, input: values ? [last, constant] : [last], attr: { T: FLOAT } });
    last = name;
  }

  const trained = checkpoint.buffers[network.weights];
  then(
    'centred',
    'Sub',
    scales.inputs.map(({ shift }) => shift),
  );
  then(
    'scaled',
    'RealDiv',
    scales.inputs.map(({ size }) => size),
  );
  layersOf(network).forEach(({ inputs, outputs, offset }, l) => {
    const biases = offset + inputs * outputs;
    then(`layer${l}/product`, 'MatMul', trained.subarray(offset, biases), [inputs, outputs]);
    then(`layer${l}/sum`, 'AddV2', trained.subarray(biases, biases + outputs));
    if (l < network.depth) then(`layer${l}/activation`, config.settings.activation === 'sin' ? 'Sin' : 'Tanh');
  });
  then(
    'sized',
    'Mul',
    scales.outputs.map(({ size }) => size),
  );
  then(
    'unknowns',
    'AddV2',
    scales.outputs.map(({ shift }) => shift),
  );

  const model = {
    format: 'graph-model',
    generatedBy: 'pinn-playground',
    modelTopology: { node: nodes, versions: { producer: 1 } },
    userDefinedMetadata: { title: problem.title, coordinates: problem.coordinates, unknowns: problem.unknowns },
    weightsManifest: [
      { paths: ['weights.bin'], weights: weights.map(({ name, shape }) => ({ name, shape, dtype: 'float32' })) },
    ],
  };
  return {
    'model.json': new TextEncoder().encode(`${JSON.stringify(model)}\n`),
    'weights.bin': new Uint8Array(Float32Array.from(weights.flatMap(({ values }) => Array.from(values))).buffer),
  };
}
