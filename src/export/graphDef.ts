/** Writes a graph in the file format of TensorFlow.js. Only what the output depends on is kept. */
import type { Expr } from '../expr/graph';
import type { Operation } from '../expr/operations';
import { fold } from '../expr/traverse';

/** A node of the graph, by name. */
export type Tensor = string;

interface NodeDef {
  name: Tensor;
  op: string;
  input: Tensor[];
  attr: object;
}

const FLOAT = { type: 'DT_FLOAT' };
const shapeOf = (sizes: number[]): object => ({ dim: sizes.map((size) => ({ size: String(size) })) });

type Translation = string | ((graph: GraphDef, ...args: Tensor[]) => Tensor);

// prettier-ignore
const OPS: Record<Operation, Translation> = {
  add: 'AddV2', sub: 'Sub', mul: 'Mul', div: 'RealDiv', neg: 'Neg', pow: 'Pow', sin: 'Sin', cos: 'Cos', tan: 'Tan',
  exp: 'Exp', log: 'Log', sqrt: 'Sqrt', abs: 'Abs', tanh: 'Tanh', sinh: 'Sinh', cosh: 'Cosh', atan: 'Atan',
  round: 'Round', min: 'Minimum', max: 'Maximum',
  atMost: (graph, a, b) => graph.truth(graph.op('LessEqual', a, b)),
  finite: (graph, a) => graph.truth(graph.op('IsFinite', a)),
  select: (graph, condition, yes, no) => graph.op('SelectV2', graph.op('NotEqual', condition, graph.constant([0])), yes, no),
};

export class GraphDef {
  private readonly nodes: NodeDef[] = [];
  private readonly constants = new Map<Tensor, { shape: number[]; values: Float32Array | Int32Array }>();

  private add(op: string, input: Tensor[], attr: object, name = `${op}_${this.nodes.length}`): Tensor {
    this.nodes.push({ name, op, input, attr });
    return name;
  }

  op(op: string, ...input: Tensor[]): Tensor {
    return this.add(op, input, { T: FLOAT });
  }

  /** A matrix with a row for each point. */
  placeholder(name: string, columns: number): Tensor {
    return this.add('Placeholder', [], { dtype: FLOAT, shape: { shape: shapeOf([-1, columns]) } }, name);
  }

  constant(values: ArrayLike<number>, shape = [values.length]): Tensor {
    const isWhole = values instanceof Int32Array;
    const type = isWhole ? 'DT_INT32' : 'DT_FLOAT';
    const name = this.add('Const', [], {
      dtype: { type },
      value: { tensor: { dtype: type, tensorShape: shapeOf(shape) } },
    });
    this.constants.set(name, { shape, values: isWhole ? values : Float32Array.from(values) });
    return name;
  }

  /** A boolean tensor as ones and zeros. */
  truth(condition: Tensor): Tensor {
    return this.add('Cast', [condition], { SrcT: { type: 'DT_BOOL' }, DstT: FLOAT });
  }

  columns(matrix: Tensor, count: number): Tensor[] {
    const size = this.constant(Int32Array.of(-1, 1));
    return Array.from({ length: count }, (_, j) => this.op('Slice', matrix, this.constant(Int32Array.of(0, j)), size));
  }

  concat(columns: Tensor[]): Tensor {
    if (columns.length === 1) return columns[0];
    return this.add('ConcatV2', [...columns, this.constant(Int32Array.of(1), [])], {
      T: FLOAT,
      N: { i: String(columns.length) },
    });
  }

  expression(root: Expr, variables: ReadonlyMap<Expr, Tensor>): Tensor {
    return fold<Tensor>([root], (node, args) => {
      if (node.op === 'number') return this.constant([node.value]);
      if (node.op === 'variable') return variables.get(node) as Tensor;
      const translation = OPS[node.op];
      return typeof translation === 'string' ? this.op(translation, ...args) : translation(this, ...args);
    })[0];
  }

  /** The model whose output, called `name`, is `result`. */
  files(name: string, result: Tensor, metadata: object): Record<'model.json' | 'weights.bin', Uint8Array> {
    const needed = new Set([this.add('Identity', [result], { T: FLOAT }, name)]);
    for (const node of this.nodes.toReversed())
      if (needed.has(node.name)) node.input.forEach((each) => needed.add(each));
    const constants = [...this.constants].filter(([each]) => needed.has(each));
    const weights = constants.map(([each, { shape, values }]) => ({
      name: each,
      shape,
      dtype: values instanceof Int32Array ? 'int32' : 'float32',
    }));
    const model = {
      format: 'graph-model',
      generatedBy: 'pinn-playground',
      modelTopology: { node: this.nodes.filter((node) => needed.has(node.name)), versions: { producer: 1 } },
      userDefinedMetadata: metadata,
      weightsManifest: [{ paths: ['weights.bin'], weights }],
    };
    const words = constants.flatMap(([, { values }]) => Array.from(new Int32Array(values.buffer)));
    return {
      'model.json': new TextEncoder().encode(`${JSON.stringify(model)}\n`),
      'weights.bin': new Uint8Array(Int32Array.from(words).buffer),
    };
  }
}
