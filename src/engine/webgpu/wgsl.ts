/** Pieces of WGSL: expression graphs, and the declarations that every kernel shares. */
import type { Expr } from '../../expr/graph';
import { lower, type Primitive } from '../../expr/lower';
import { fold } from '../../expr/traverse';
import { type Computation, HALT } from '../contract';
import { Cursor } from '../memory';

/** The storage buffers of an executable, in binding order, and the type of their elements. */
export const STORAGE = { heap: 'f32', packed: 'vec4f', scratch: 'vec4f', partials: 'vec4f', jacobian: 'f32' } as const;
export type Storage = keyof typeof STORAGE;

export const DECLARATIONS = [
  ...Object.entries(STORAGE).map(
    ([name, type], binding) => `@group(0) @binding(${binding}) var<storage, read_write> ${name}: array<${type}>;`,
  ),
  '@group(1) @binding(0) var<uniform> round_index: u32;',
].join('\n');

/** The least that WebGPU guarantees for one binding, in floats. */
export const MAX_STORAGE_FLOATS = (128 << 20) / 4;

export interface Dispatch {
  /** The kernel, without the shared declarations. Its entry point is `main`. */
  source: string;
  workgroups: number;
  round?: number;
  /** Floating-point operations, roughly. */
  work?: number;
}

/** Where an executable's named buffers lie in its heap, and how much of each storage buffer its kernels need. */
export class Layout {
  private readonly cursor = new Cursor();
  private readonly offsets: Map<string, number>;
  /** Tables of integers to copy into the heap. They are stored as floats, which a GPU cannot take for denormals. */
  readonly tables = new Map<string, { offset: number; values: Float32Array }>();
  readonly floats: Record<Storage, number> = { heap: 4, packed: 4, scratch: 4, partials: 4, jacobian: 4 };

  constructor(readonly lengths: Computation['buffers']) {
    this.offsets = new Map(Object.entries(lengths).map(([name, length]) => [name, this.cursor.take(length)]));
    this.need('heap', this.cursor.end);
  }

  need(storage: Storage, floats: number): void {
    if (floats > MAX_STORAGE_FLOATS) throw new Error('This run is too large for a WebGPU buffer of 128 MiB.');
    this.floats[storage] = Math.max(this.floats[storage], floats);
  }

  table(key: string, values: Int32Array): number {
    const table = this.tables.get(key) ?? {
      offset: this.cursor.take(values.length),
      values: Float32Array.from(values),
    };
    this.tables.set(key, table);
    this.need('heap', this.cursor.end);
    return table.offset;
  }

  offsetOf(buffer: string): number {
    const offset = this.offsets.get(buffer);
    if (offset === undefined) throw new Error(`There is no buffer named "${buffer}".`);
    return offset;
  }

  /** A buffer's element at `index`, or its only element. */
  element(buffer: string, index = '0u'): string {
    return `heap[${this.offsetOf(buffer)}u${this.lengths[buffer] === 1 ? '' : ` + ${index}`}]`;
  }

  get running(): string {
    return `${this.element(HALT)} == 0.0`;
  }
}

/** Joins lines, indenting by brace depth, so that generated kernels read like written ones. */
export function format(...lines: (string | string[])[]): string {
  let depth = 0;
  const indented = lines
    .flat()
    .flatMap((text) => text.split('\n'))
    .map((line) => {
      const text = line.trim();
      if (text.startsWith('}')) depth--;
      const result = '  '.repeat(depth) + text;
      if (text.endsWith('{')) depth++;
      return result;
    });
  return indented.join('\n');
}

/** `body` runs for each `item` below `count`, spread over a workgroup's threads. */
export const forItems = (count: number, threads: number, body: string[]): string[] => [
  `for (var item = thread; item < ${count}u; item += ${threads}u) {`,
  ...body,
  '}',
];

const FLOAT_MAX = 3.4028234e38;

type Type = 'f32' | 'vec4f';

function instruction(op: Primitive, [a, b, c]: string[], type: Type): string {
  const bits = type === 'f32' ? 'u32' : 'vec4u';
  switch (op) {
    case 'add':
      return `${a} + ${b}`;
    case 'sub':
      return `${a} - ${b}`;
    case 'mul':
      return `${a} * ${b}`;
    case 'div':
      return `${a} / ${b}`;
    case 'neg':
      return `-${a}`;
    case 'min':
    case 'max':
      return `${op}(${a}, ${b})`;
    case 'atMost':
      return `${type}(${a} <= ${b})`;
    case 'finite':
      // By the exponent's bits, because a compiler may assume that floats are finite.
      return `${type}((bitcast<${bits}>(${a}) & ${bits}(0x7f800000u)) != ${bits}(0x7f800000u))`;
    case 'select':
      return `select(${c}, ${b}, ${a} != ${type}(0))`;
    default:
      return `${op}(${a})`;
  }
}

/** `read` gives the text of a variable. The lines declare v0, v1, …, so each result needs a scope of its own. */
export function emit(
  roots: readonly Expr[],
  type: Type,
  read: (variable: Expr) => string,
): { lines: string[]; values: string[] } {
  const lines: string[] = [];
  const values = fold<string>(lower(roots), (node, args) => {
    if (node.op === 'number')
      return `${type}(${Math.max(-FLOAT_MAX, Math.min(node.value, FLOAT_MAX)).toExponential()})`;
    if (node.op === 'finite' && node.args[0].op !== 'variable')
      throw new Error('Only a stored value can be tested for being finite.');
    const name = `v${lines.length}`;
    lines.push(`let ${name} = ${node.op === 'variable' ? read(node) : instruction(node.op as Primitive, args, type)};`);
    return name;
  });
  return { lines, values };
}
