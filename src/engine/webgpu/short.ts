/**
 * Short operations on plain buffers. A dispatch costs more than a short operation does, so consecutive ones share one
 * dispatch of one workgroup, in stages with barriers between them.
 */
import { nodesOf, variablesOf } from '../../expr/traverse';
import { HALT, type MapOp, type Reduce, type RowCopy } from '../contract';
import { Cursor } from '../memory';
import { type Dispatch, emit, forItems, format, type Layout } from './wgsl';

export const THREADS = 256;
export const LONGEST_SHORT_MAP = 16 * THREADS;
/** Reductions that finish together. Each takes 16 threads, and 1 KiB of the 16 KiB of workgroup memory. */
const TOTALS = 15;

export type ShortOp = MapOp | Reduce | RowCopy;

function evaluateAt(layout: Layout, { assign }: MapOp | Reduce): ReturnType<typeof emit> {
  return emit(Object.values(assign), 'f32', (node) => layout.element(node.name, 'item'));
}

export function mapLines(layout: Layout, op: MapOp): string[] {
  const { lines, values } = evaluateAt(layout, op);
  const stores = Object.keys(op.assign).map((name, k) => `${layout.element(name, 'item')} = ${values[k]};`);
  return [`if (${layout.running}) {`, ...lines, ...stores, '}'];
}

const COMBINE = [
  'fn combine(largest: bool, a: f32, b: f32) -> f32 {',
  'return select(a + b, max(a, b), largest);',
  '}',
];

/** Leaves each thread's share of each total in `shares`, from number `first` on. */
function shareLines(layout: Layout, op: Reduce, first: number): string[] {
  const { lines, values } = evaluateAt(layout, op);
  const updates = values.map((value, k) => `total${k} = combine(${op.how === 'max'}, total${k}, ${value});`);
  return [
    ...values.map((_, k) => `var total${k} = ${op.how === 'sum' ? '0.0' : '-3.4e38'};`),
    ...forItems(op.count, THREADS, [...lines, ...updates]),
    ...values.map((_, k) => `shares[${first + k}][thread] = total${k};`),
  ];
}

/** Combines the shares of a stage's totals in a fixed order, 16 at a time, and stores the results. */
function totalLines(layout: Layout, totals: { name: string; how: Reduce['how'] }[]): string[] {
  if (totals.length === 0) return [];
  const largest = totals.reduce((mask, { how }, k) => mask | (Number(how === 'max') << k), 0);
  const level = (step: number, finish: string[]): string[] => [
    'workgroupBarrier();',
    `if (thread < ${step * totals.length}u) {`,
    `let k = thread / ${step}u;`,
    `var total = shares[k][thread % ${step}u];`,
    'for (var i = 1u; i < 16u; i++) {',
    `total = combine(extractBits(${largest}u, k, 1u) == 1u, total, shares[k][thread % ${step}u + i * ${step}u]);`,
    '}',
    ...finish,
    '}',
  ];
  const offsets = `array(${totals.map(({ name }) => `${layout.offsetOf(name)}u`).join(', ')})`;
  return [
    ...level(16, ['shares[k][thread % 16u] = total;']),
    ...level(1, [`if (${layout.running}) {`, `heap[${offsets}[k]] = total;`, '}']),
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

function accessOf(op: ShortOp): { reads: string[]; writes: string[] } {
  if ('assign' in op) {
    return {
      reads: [HALT, ...variablesOf(Object.values(op.assign)).map(({ name }) => name)],
      writes: Object.keys(op.assign),
    };
  }
  const [from, to] = op.kind === 'record' ? [op.buffers, [op.table]] : [[op.table], op.buffers];
  return { reads: [HALT, op.row, ...from], writes: to };
}

/** With no barrier after a store, a compiler would test the value that it computed, which it takes to be finite. */
const testsFinite = (op: ShortOp): boolean =>
  'assign' in op && nodesOf(Object.values(op.assign)).some((node) => node.op === 'finite');

/** Maps of one length give each index to the same thread, which sees its own writes without a barrier. */
const sameThreads = (a: ShortOp, b: ShortOp): boolean => a.kind === 'map' && b.kind === 'map' && a.count === b.count;

function dependsOn(later: ShortOp, earlier: ShortOp): boolean {
  const [a, b] = [earlier, later].map(accessOf);
  return (
    a.writes.some((name) => b.reads.includes(name) || b.writes.includes(name)) ||
    b.writes.some((name) => a.reads.includes(name))
  );
}

const totalsOf = (ops: ShortOp[]): { name: string; how: Reduce['how'] }[] =>
  ops.flatMap((op) => (op.kind === 'reduce' ? Object.keys(op.assign).map((name) => ({ name, how: op.how })) : []));

/** Puts each operation in the earliest stage that it can run in. */
function stagesOf(ops: ShortOp[]): ShortOp[][] {
  const single = ops.flatMap((op): ShortOp[] =>
    op.kind === 'reduce' && totalsOf([op]).length > TOTALS
      ? Object.entries(op.assign).map(([name, value]) => ({ ...op, assign: { [name]: value } }))
      : [op],
  );
  const stages: ShortOp[][] = [];
  for (const op of single) {
    let at = Math.max(
      0,
      stages.findLastIndex((stage) => stage.some((earlier) => dependsOn(op, earlier))),
    );
    const fits = (stage: ShortOp[]): boolean =>
      stage.every((earlier) => !dependsOn(op, earlier) || (sameThreads(op, earlier) && !testsFinite(op))) &&
      totalsOf([...stage, op]).length <= TOTALS;
    while (at < stages.length && !fits(stages[at])) at++;
    (stages[at] ??= []).push(op);
  }
  return stages;
}

export function compileShort(layout: Layout, ops: ShortOp[]): Dispatch {
  function stageLines(stage: ShortOp[]): string[] {
    const blocks = stage.flatMap((op, k) => {
      const lines =
        op.kind === 'map'
          ? forItems(op.count, THREADS, mapLines(layout, op))
          : op.kind === 'reduce'
            ? shareLines(layout, op, totalsOf(stage.slice(0, k)).length)
            : rowCopyLines(layout, op);
      return [`// ${op.kind} → ${accessOf(op).writes.join(', ')}`, '{', ...lines, '}'];
    });
    return [...blocks, ...totalLines(layout, totalsOf(stage))];
  }
  const source = format(
    `var<workgroup> shares: array<array<f32, ${THREADS}>, ${TOTALS}>;`,
    COMBINE,
    `@compute @workgroup_size(${THREADS}) fn main(@builtin(local_invocation_index) thread: u32) {`,
    stagesOf(ops).flatMap((stage, k) => [...(k > 0 ? ['storageBarrier();'] : []), ...stageLines(stage)]),
    '}',
  );
  return { source, workgroups: 1 };
}
