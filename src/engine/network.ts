/**
 * A network is a small graph. Each node has a row of `width` numbers for a point. There may be several inputs and
 * outputs, and parts that share no node: that is how one pass serves several networks.
 */
import { sum } from 'd3-array';
import { type Expr, variable } from '../expr/graph';

export interface InputNode {
  kind: 'input';
  width: number;
  operands: [];
}

/** operand · weights + biases. */
export interface DenseNode {
  kind: 'dense';
  width: number;
  operands: [Node];
}

/** `formula`, in which `operand(i)` is the same column of operand number i. */
export interface PointwiseNode {
  kind: 'pointwise';
  width: number;
  operands: Node[];
  formula: Expr;
}

export type Node = InputNode | DenseNode | PointwiseNode;

export interface Network {
  /** The buffer that holds each dense node, in the order of `nodes`, as weights[input][output] and a row of biases. */
  weights: string;
  /** Their columns, end to end, are the network's inputs. */
  inputs: InputNode[];
  /** Distinct nodes. Their columns, end to end, are the network's outputs. */
  outputs: Node[];
  /** Each after its operands. */
  nodes: Node[];
}

export const operand = (index: number): Expr => variable(`$operand${index}`);

export const input = (width: number): InputNode => ({ kind: 'input', width, operands: [] });

export const dense = (from: Node, width: number): DenseNode => ({ kind: 'dense', width, operands: [from] });

/** `f` and its derivatives must be finite everywhere, because engines also apply them to the zeros that pad a row. */
export function pointwise(f: (...operands: Expr[]) => Expr, ...nodes: Node[]): PointwiseNode {
  const [{ width }] = nodes;
  if (nodes.some((node) => node.width !== width)) throw new Error('The operands of a pointwise node differ in width.');
  const operands = [...new Set(nodes)];
  return { kind: 'pointwise', width, operands, formula: f(...nodes.map((node) => operand(operands.indexOf(node)))) };
}

/** `roots` and all that they depend on, each after its operands. */
export function nodesUnder(roots: readonly Node[]): Node[] {
  const done = new Set<Node>();
  const visit = (node: Node): void => {
    if (done.has(node)) return;
    node.operands.forEach(visit);
    done.add(node);
  };
  roots.forEach(visit);
  return [...done];
}

export const networkOf = (weights: string, inputs: InputNode[], outputs: Node[]): Network => ({
  weights,
  inputs,
  outputs,
  nodes: nodesUnder(outputs),
});

export const widthOf = (nodes: readonly Node[]): number => sum(nodes, ({ width }) => width);

/** The numbers of a node's columns among those of `nodes`, laid end to end. */
export function columnsOf(node: Node, nodes: readonly Node[]): number[] {
  const first = widthOf(nodes.slice(0, nodes.indexOf(node)));
  return Array.from({ length: node.width }, (_, j) => first + j);
}

/** Where a dense node's parameters lie in the network's buffer. */
export interface Layer {
  inputs: number;
  outputs: number;
  /** Of weights[0][0]. The biases follow as row number `inputs`. */
  offset: number;
}

export const denseNodes = ({ nodes }: Network): DenseNode[] => nodes.filter((node) => node.kind === 'dense');

/** One for each of `denseNodes`. */
export function layersOf(network: Network): Layer[] {
  let end = 0;
  return denseNodes(network).map(({ operands: [from], width }) => {
    const layer = { inputs: from.width, outputs: width, offset: end };
    end += (layer.inputs + 1) * layer.outputs;
    return layer;
  });
}

export const parameterCount = (network: Network): number =>
  sum(layersOf(network), ({ inputs, outputs }) => (inputs + 1) * outputs);
