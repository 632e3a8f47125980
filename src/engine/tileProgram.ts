/** Derives the tile program of `instructions.ts` from a network: the one place that walks its graph forward and back. */
import { range } from 'd3-array';
import { gradient } from '../expr/differentiate';
import { add, type Expr, variable, ZERO } from '../expr/graph';
import type { Batch } from './contract';
import type { Channels, Elementwise, Instruction, PointStage, Product, TileProgram } from './instructions';
import { activationJet, adjoint, type Jet, operandChannel, output, pointwiseJet, stored, valueChannels } from './jet';
import { Cursor, pad } from './memory';
import { columnsOf, denseNodes, type Network, type Node, nodesUnder, type PointwiseNode } from './network';
import type { PackedLayer, Packing } from './packing';

/** What a program is derived from. The batches' channels obey the same chain rule. */
export interface TileSource {
  network: Network;
  packing: Packing;
  batches: Batch[];
  /** Those of the network's outputs that the batches read. */
  outputs: Node[];
  points: number;
  backward: boolean;
}

/** The pointwise nodes that can overwrite their operand, because it is a dense node that nothing else reads. */
function activationsAmong(nodes: Node[], outputs: Node[]): Set<Node> {
  const read = [...outputs, ...nodes.flatMap(({ operands }): Node[] => operands)];
  const isOwnDense = (node: Node): boolean => node.kind === 'dense' && read.indexOf(node) === read.lastIndexOf(node);
  return new Set(
    nodes.filter(({ kind, operands }) => kind === 'pointwise' && operands.length === 1 && isOwnDense(operands[0])),
  );
}

const hasParameters = (node: Node): boolean => nodesUnder([node]).some(({ kind }) => kind === 'dense');

class Builder {
  readonly instructions: Instruction[] = [];
  readonly scratch = new Cursor();
  private readonly nodes: Node[];
  private readonly activations: Set<Node>;
  private readonly channels: number[];
  private readonly jets = new Map<string, Jet>();
  private readonly regions = new Map<Node, number>();
  private readonly adjointRegions = new Map<Node, number>();
  /** Regions of adjoints that have been used, and can be used again while they are still in cache. */
  private readonly spare: { width: number; at: number }[] = [];

  constructor(private readonly source: TileSource) {
    this.nodes = nodesUnder(source.outputs);
    this.activations = activationsAmong(this.nodes, source.outputs);
    this.channels = range(source.batches[0].channels.length);
  }

  private jetOf(node: PointwiseNode): Jet {
    const derive = this.activations.has(node) ? activationJet : pointwiseJet;
    const key = `${node.formula.id} ${node.operands.length} ${this.activations.has(node)}`;
    const jet = this.jets.get(key) ?? derive(this.source.batches[0].channels, node);
    this.jets.set(key, jet);
    return jet;
  }

  private layerOf(node: Node): PackedLayer {
    return this.source.packing.layers[denseNodes(this.source.network).findIndex((each) => each === node)];
  }

  private allocate(width: number, channels = this.channels.length): number {
    return this.scratch.take(channels * this.source.points * pad(width));
  }

  /** An activation shares the region of its operand. */
  private regionOf(node: Node): number {
    const owner = this.nodes.find((each) => this.activations.has(each) && each.operands[0] === node) ?? node;
    const channels = owner.kind === 'pointwise' ? this.jetOf(owner).forward.length : undefined;
    const at = this.regions.get(owner) ?? this.allocate(owner.width, channels);
    this.regions.set(owner, at);
    return at;
  }

  private adjointRegionOf(node: Node): number {
    if (!this.adjointRegions.has(node)) {
      const k = this.spare.findIndex(({ width }) => pad(width) === pad(node.width));
      this.adjointRegions.set(node, k < 0 ? this.allocate(node.width) : this.spare.splice(k, 1)[0].at);
    }
    return this.adjointRegions.get(node) as number;
  }

  private operandsOf(node: PointwiseNode): Channels[] {
    return node.operands.map((each, i) => ({
      at: this.regionOf(each),
      values: this.channels.map((c) => operandChannel(c, i)),
    }));
  }

  private product(product: Omit<Product, 'kind' | 'finish'>, width: number, at: number): void {
    const unchanged = [{ at, values: this.channels.map((c) => operandChannel(c)) }];
    const finish: Elementwise = { kind: 'elementwise', width, reads: unchanged, writes: unchanged };
    this.instructions.push({ kind: 'product', ...product, finish });
  }

  /** One that overwrites the product just before it becomes that product's `finish`. */
  private elementwise(width: number, reads: Channels[], writes: Channels[]): void {
    const instruction: Elementwise = { kind: 'elementwise', width, reads, writes };
    const last = this.instructions.at(-1);
    const isUnfinished = last?.kind === 'product' && last.finish.reads === last.finish.writes;
    if (isUnfinished && [reads[0], ...writes].every(({ at }) => at === last.finish.reads[0].at))
      last.finish = instruction;
    else this.instructions.push(instruction);
  }

  private perPoint(stageOf: (batch: Batch) => Partial<PointStage>): void {
    const stages = this.source.batches.map((batch) => ({
      reads: [],
      writes: [],
      assign: {},
      extraColumns: [],
      ...stageOf(batch),
    }));
    this.instructions.push({ kind: 'perPoint', stages });
  }

  forward(): void {
    const { network, outputs, backward } = this.source;
    const inputs = network.inputs.filter((node) => this.nodes.includes(node));
    this.perPoint((batch) => ({
      writes: inputs.map((node) => ({
        at: this.regionOf(node),
        values: batch.inputs.map((row) => columnsOf(node, network.inputs).map((j) => row[j])),
      })),
    }));
    for (const node of this.nodes) {
      if (node.kind === 'dense') {
        const { inputs, weights, bias } = this.layerOf(node);
        const source = this.regionOf(node.operands[0]);
        this.product({ source, inputs, matrix: weights, bias, accumulate: false }, node.width, this.regionOf(node));
      } else if (node.kind === 'pointwise') {
        this.elementwise(node.width, this.operandsOf(node), [
          { at: this.regionOf(node), values: this.jetOf(node).forward },
        ]);
      }
    }
    const variablesOf = (node: Node): Expr[][] =>
      this.channels.map((c) => columnsOf(node, network.outputs).map((j) => output(c, j)));
    this.perPoint(({ assign, objective = ZERO, extraColumns = [] }) => ({
      reads: outputs.map((node) => ({ at: this.regionOf(node), values: variablesOf(node) })),
      writes: (backward ? outputs : []).map((node) => ({
        at: this.adjointRegionOf(node),
        values: variablesOf(node).map((row) => gradient(objective, row)),
      })),
      assign,
      extraColumns,
    }));
  }

  backward(): void {
    for (const node of denseNodes(this.source.network)) {
      if (!this.nodes.includes(node)) this.instructions.push({ kind: 'zeroGradient', layer: this.layerOf(node) });
    }
    for (const node of this.nodes.filter(hasParameters).reverse()) {
      const adjoints = { at: this.adjointRegionOf(node), values: this.channels.map(adjoint) };
      if (node.kind !== 'pointwise') this.backThroughDense(node, adjoints.at);
      else if (this.activations.has(node)) this.backThroughActivation(node, adjoints);
      else this.backThroughPointwise(node, adjoints);
      if (!this.activations.has(node)) this.spare.push({ width: node.width, at: adjoints.at });
    }
  }

  private backThroughDense(node: Node, adjoints: number): void {
    const [from] = node.operands as Node[];
    const layer = this.layerOf(node);
    this.instructions.push({ kind: 'weightGradient', layer, source: this.regionOf(from), adjoints });
    if (!hasParameters(from)) return;
    const accumulate = this.adjointRegions.has(from);
    const product = { source: adjoints, inputs: node.width, matrix: layer.transposed, bias: null, accumulate };
    this.product(product, from.width, this.adjointRegionOf(from));
  }

  private backThroughActivation(node: PointwiseNode, adjoints: Channels): void {
    const { forward, backward } = this.jetOf(node);
    const saved = { at: this.regionOf(node), values: forward.map((_, k) => stored(k)) };
    this.elementwise(node.width, [adjoints, saved], [{ at: adjoints.at, values: backward[0] }]);
    this.adjointRegions.set(node.operands[0], adjoints.at);
  }

  /** An operand that several nodes read has the sum of their adjoints. */
  private backThroughPointwise(node: PointwiseNode, adjoints: Channels): void {
    const reads = [adjoints, ...this.operandsOf(node)];
    const writes = node.operands.flatMap((each, i) => {
      if (!hasParameters(each)) return [];
      const sofar = this.adjointRegions.has(each) ? this.channels.map((c) => variable(`$sum${c}_${i}`)) : null;
      const at = this.adjointRegionOf(each);
      if (sofar) reads.push({ at, values: sofar });
      return [{ at, values: this.jetOf(node).backward[i].map((share, c) => add(share, sofar?.[c] ?? 0)) }];
    });
    this.elementwise(node.width, reads, writes);
  }
}

export function tileProgram(source: TileSource): TileProgram {
  const builder = new Builder(source);
  builder.forward();
  if (source.backward) builder.backward();
  const [{ channels }] = source.batches;
  return {
    points: source.points,
    channels: channels.length,
    valueChannels: valueChannels(channels),
    instructions: builder.instructions,
    scratchLength: builder.scratch.end,
  };
}
