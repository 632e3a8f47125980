/**
 * The operations on plain buffers. A dispatch costs more than a short sweep does, so consecutive short operations
 * share one dispatch of one workgroup, with barriers between them.
 */
import type { MapOp, Matrix, Products, Reduce, RowCopy } from '../contract';
import { viewOf } from '../network';
import { Cursor } from '../tiles';
import { type Dispatch, emit, forItems, format, type Layout } from './wgsl';

const THREADS = 256;
const LONGEST_SHORT_MAP = 16 * THREADS;

export type Sweep = MapOp | Reduce | RowCopy;

export const isShort = (op: Sweep): boolean => op.kind !== 'map' || op.count <= LONGEST_SHORT_MAP;

function evaluateAt(layout: Layout, { assign }: MapOp | Reduce): ReturnType<typeof emit> {
  return emit(Object.values(assign), 'f32', (node) => layout.element(node.name, 'item'));
}

function mapLines(layout: Layout, op: MapOp): string[] {
  const { lines, values } = evaluateAt(layout, op);
  const stores = Object.keys(op.assign).map((name, k) => `${layout.element(name, 'item')} = ${values[k]};`);
  return [`if (${layout.running}) {`, ...lines, ...stores, '}'];
}

const COMBINE = {
  sum: (a: string, b: string): string => `${a} + ${b}`,
  max: (a: string, b: string): string => `max(${a}, ${b})`,
};

/** Combines a value from each thread in a fixed order, 16 at a time. The result is right in thread 0. */
const acrossThreads = (how: Reduce['how']): string[] => [
  `fn ${how}_across(thread: u32, value: f32) -> f32 {`,
  'var total = value;',
  'for (var step = 16u; step > 0u; step /= 16u) {',
  'workgroupBarrier();',
  'exchange[thread] = total;',
  'workgroupBarrier();',
  'for (var k = 1u; k < 16u && thread < step; k++) {',
  `total = ${COMBINE[how]('total', 'exchange[thread + k * step]')};`,
  '}',
  '}',
  'return total;',
  '}',
];

function reduceLines(layout: Layout, op: Reduce): string[] {
  const { lines, values } = evaluateAt(layout, op);
  const updates = values.map((value, k) => `total${k} = ${COMBINE[op.how](`total${k}`, value)};`);
  return [
    ...values.map((_, k) => `var total${k} = ${op.how === 'sum' ? '0.0' : '-3.4e38'};`),
    ...forItems(op.count, THREADS, [...lines, ...updates]),
    ...values.map((_, k) => `total${k} = ${op.how}_across(thread, total${k});`),
    `if (thread == 0u && ${layout.running}) {`,
    ...Object.keys(op.assign).map((name, k) => `${layout.element(name)} = total${k};`),
    '}',
  ];
}

function rowCopyLines(layout: Layout, op: RowCopy): string[] {
  const row = new Cursor();
  const copies = op.buffers.flatMap((name) => {
    const cell = `heap[start + ${row.take(layout.lengths[name])}u + item]`;
    const element = layout.element(name, 'item');
    const copy = op.kind === 'record' ? `${cell} = ${element};` : `${element} = ${cell};`;
    return forItems(layout.lengths[name], THREADS, [copy]);
  });
  const start = `let start = ${layout.offsetOf(op.table)}u + u32(${layout.element(op.row)}) * ${row.end}u;`;
  return [`if (${layout.running}) {`, start, ...copies, '}'];
}

export function planShort(layout: Layout, ops: Sweep[]): Dispatch {
  const linesOf = (op: Sweep): string[] => {
    if (op.kind === 'map') return forItems(op.count, THREADS, mapLines(layout, op));
    return op.kind === 'reduce' ? reduceLines(layout, op) : rowCopyLines(layout, op);
  };
  const source = format(
    `var<workgroup> exchange: array<f32, ${THREADS}>;`,
    acrossThreads('sum'),
    acrossThreads('max'),
    `@compute @workgroup_size(${THREADS}) fn main(@builtin(local_invocation_index) thread: u32) {`,
    ops.flatMap((op) => [
      `// ${op.kind} ${('assign' in op ? Object.keys(op.assign) : [op.table]).join(', ')}`,
      '{',
      ...linesOf(op),
      '}',
      'storageBarrier();',
    ]),
    '}',
  );
  return { source, workgroups: 1 };
}

/** A thread for each `item` below `count`. */
function wide(count: number, body: string[]): Dispatch {
  const source = format(
    `@compute @workgroup_size(${THREADS}) fn main(@builtin(global_invocation_id) id: vec3u) {`,
    'let item = id.x;',
    `if (item < ${count}u) {`,
    body,
    '}',
    '}',
  );
  return { source, workgroups: Math.ceil(count / THREADS) };
}

export const planLongMap = (layout: Layout, op: MapOp): Dispatch => wide(op.count, mapLines(layout, op));

/** A thread for each element of each result: these matrices are a layer's size, and stay in cache. */
export function planProducts(layout: Layout, { products }: Products): Dispatch {
  const entry = (matrix: Matrix, i: string, j: string): string => {
    const { rowStep, columnStep } = viewOf(matrix);
    return `heap[${layout.offsetOf(matrix.buffer) + matrix.offset}u + ${i} * ${rowStep}u + ${j} * ${columnStep}u]`;
  };
  const items = new Cursor();
  const cases = products.flatMap(({ a, b, c }) => {
    const { rows, columns } = viewOf(c);
    const first = items.take(rows * columns);
    return [
      `if (item - ${first}u < ${rows * columns}u) {`,
      `let i = (item - ${first}u) / ${columns}u;`,
      `let j = (item - ${first}u) % ${columns}u;`,
      'var total = 0.0;',
      `for (var k = 0u; k < ${viewOf(a).columns}u; k++) {`,
      `total += ${entry(a, 'i', 'k')} * ${entry(b, 'k', 'j')};`,
      '}',
      `${entry(c, 'i', 'j')} = total;`,
      '}',
    ];
  });
  return wide(items.end, [`if (${layout.running}) {`, ...cases, '}']);
}
