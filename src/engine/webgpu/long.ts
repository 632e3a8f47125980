/** Operations that are long enough for a dispatch of their own: a thread for each element. */
import type { MapOp, Matrix, Products } from '../contract';
import { Cursor, viewOf } from '../memory';
import { mapLines, THREADS } from './short';
import { type Dispatch, format, type Layout } from './wgsl';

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

export const compileLongMap = (layout: Layout, op: MapOp): Dispatch => wide(op.count, mapLines(layout, op));

/** A thread for each element of each result: these matrices are a layer's size, and stay in cache. */
export function compileProducts(layout: Layout, { products }: Products): Dispatch {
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
