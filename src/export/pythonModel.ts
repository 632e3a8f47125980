/** A run's model and its discriminator as Python functions, printed from their graphs. */
import { range } from 'd3-array';
import { columnsOf, denseNodes, type Network, type Node, operand, widthOf } from '../engine/network';
import { substitute } from '../expr/traverse';
import { scaledCoordinates, scaleValues } from '../train/model';
import type { Setup } from '../train/setup';
import { pythonExpression, pythonFunction } from './pythonText';

/** A function of the network's inputs, a row for each point, that reads the list of layers named after its buffer. */
export function networkFunction(name: string, network: Network): string {
  const { nodes, inputs, outputs, weights } = network;
  const local = (node: Node): string =>
    `${node.kind === 'input' ? 'x' : node.kind === 'dense' ? 'z' : 'h'}${nodes.filter(({ kind }) => kind === node.kind).indexOf(node)}`;
  function valueOf(node: Node): string {
    const operands = node.operands.map(local);
    if (node.kind === 'dense') return `dense(${weights}[${denseNodes(network).indexOf(node)}], ${operands[0]})`;
    if (node.kind === 'pointwise')
      return pythonExpression(node.formula, new Map(operands.map((each, i) => [operand(i), each])));
    return inputs.length > 1 ? `x[:, [${columnsOf(node, inputs).join(', ')}]]` : 'x';
  }
  const result = outputs.length > 1 ? `torch.cat([${outputs.map(local).join(', ')}], dim=1)` : local(outputs[0]);
  return [`def ${name}(x):`, ...nodes.map((node) => `${local(node)} = ${valueOf(node)}`), `return ${result}`].join(
    '\n    ',
  );
}

/** What `predict` calls. */
export function modelFunctions({ problem, model, scales }: Setup): string[] {
  const values = new Map([...scaledCoordinates(scales), ...scaleValues(scales)]);
  const outputs = range(widthOf(model.network.outputs)).map((j) => [operand(j), `output${j}`] as const);
  return [
    pythonFunction('features', problem, substitute(model.features, values)),
    networkFunction('generator', model.network),
    pythonFunction('transform', problem, substitute(model.transform, values), { parameters: outputs }),
  ];
}
