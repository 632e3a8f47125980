/** Prints a tile program (../instructions.ts) as WebAssembly: a call for each instruction. */
import type { Expr } from '../../expr/graph';
import type { Batch } from '../contract';
import type {
  Cells,
  Elementwise,
  Instruction,
  PointStage,
  Product,
  TileProgram,
  WeightGradient,
} from '../instructions';
import { pad } from '../memory';
import type { TiledBatch } from '../tiles';
import { emit } from './expression';
import { defineGemm, type Gemm } from './gemm';
import { type Layout, MAX_TILE_POINTS } from './layout';
import {
  address,
  advance,
  call,
  gather,
  get,
  i32,
  indexed,
  load,
  loopUntil,
  maskBelow,
  plus,
  repeat,
  scatter,
  set,
  store,
} from './wat';

/** About 64 rows a tile: enough to hide the products' overheads, few enough to stay in the first-level cache. */
export const pointsPerTile = ({ channels, count }: Batch): number =>
  Math.min(pad(count), Math.max(4, 4 * Math.round(MAX_TILE_POINTS / 4 / channels.length)));

export interface TileTarget {
  layout: Layout;
  /** The offset of the packed parameters. */
  packed: number;
  /** For rows of J. Without it, the gradient is summed over the tile's points. */
  jacobian?: {
    /** From one point's gradient to the next. */
    gradientStep: number;
    /** Where a point's extra column lies after the pointer `row`, and the step to the next point's. */
    extraColumn(index: number): { offset: number; step: number };
  };
}

const inScratch = (offset: number): string => plus(get('scratch'), offset);
const atPoint = (pointer: string, step: number): string => indexed(pointer, get('p'), step);

/** The product with `columns` results, reading b and writing c in rows of that length. */
const gemm = (
  { layout }: TileTarget,
  columns: number,
  shape: Omit<Gemm, 'vectors' | 'bRowStep' | 'cRowStep'> & Partial<Gemm>,
): string =>
  defineGemm(layout.module, { vectors: pad(columns) / 4, bRowStep: pad(columns), cRowStep: pad(columns), ...shape });

/** A vector of neurons at a time. `bias` is added to the value channels of the first region as they are loaded. */
function elementwise(
  { layout, packed }: TileTarget,
  program: TileProgram,
  { width, reads, writes }: Elementwise,
  bias: number | null = null,
): string[] {
  const { points } = program;
  const biased = bias === null ? [] : program.valueChannels;
  const channelStep = points * pad(width);
  const regions = [...new Set([...reads, ...writes].map(({ at }) => at))];
  const pointers = regions.map((_, k) => `region${k}`);
  const cells = (list: Elementwise['reads']): { value: Expr; pointer: string; c: number }[] =>
    list.flatMap(({ at, values }) => values.map((value, c) => ({ value, pointer: pointers[regions.indexOf(at)], c })));
  const changed = cells(writes).filter(
    ({ value, pointer, c }) => pointer !== pointers[0] || value !== reads[0].values[c] || biased.includes(c),
  );
  if (changed.length === 0) return [];

  function define(): string {
    const loads = new Map(
      cells(reads).map(({ value, pointer, c }) => {
        const loaded = load(get(pointer), c * channelStep);
        return [
          value,
          pointer === pointers[0] && biased.includes(c) ? `(f32x4.add ${loaded} ${load(get('b'))})` : loaded,
        ];
      }),
    );
    const { lines, values } = emit(
      layout.module,
      changed.map(({ value }) => value),
      (node) => loads.get(node) ?? layout.scalar(node),
    );
    const body = [
      ...lines,
      ...changed.map(({ pointer, c }, k) => store(get(pointer), c * channelStep, values[k])),
      ...pointers.map((pointer) => advance(pointer, 4)),
    ];
    if (bias === null) return layout.module.define('elementwise', pointers, repeat('j', channelStep / 4, body));
    const row = [set('b', get('bias')), ...repeat('j', pad(width) / 4, [...body, advance('b', 4)])];
    return layout.module.define('elementwise', [...pointers, 'bias'], repeat('p', points, row));
  }

  const shape = [cells(reads), changed].map((list) => list.map(({ value, pointer, c }) => [value.id, pointer, c]));
  const name = layout.module.once(JSON.stringify([points, pad(width), biased, shape]), define);
  return [call(name, ...regions.map(inScratch), ...(bias === null ? [] : [address(packed + bias)]))];
}

function product(
  target: TileTarget,
  program: TileProgram,
  { source, inputs, matrix, bias, accumulate, finish }: Product,
): string[] {
  const shape = { rows: program.channels * program.points, depth: inputs, aRowStep: pad(inputs), aDepthStep: 1 };
  const multiply = gemm(target, finish.width, { ...shape, update: accumulate ? 'add' : undefined });
  return [
    call(multiply, inScratch(source), address(target.packed + matrix), inScratch(finish.reads[0].at)),
    ...elementwise(target, program, finish, bias),
  ];
}

function weightGradient(
  target: TileTarget,
  { channels, points, valueChannels }: TileProgram,
  { layer, source, adjoints }: WeightGradient,
): string[] {
  const { inputs, outputs, weights, bias } = layer;
  const { layout, jacobian } = target;
  // Summed, the product runs over every row; for one point, over that point's row in each channel.
  const [terms, step] = jacobian ? [channels, points] : [channels * points, 1];
  const sums = { bRowStep: step * pad(outputs), update: 'add' as const };
  const multiply = gemm(target, outputs, {
    rows: inputs,
    depth: terms,
    aRowStep: 1,
    aDepthStep: step * pad(inputs),
    ...sums,
  });
  const columnSums = gemm(target, outputs, { rows: 1, depth: terms / channels, aRowStep: 0, aDepthStep: 0, ...sums });
  const from = (a: string, d: string, gradient: string): string[] => [
    call(multiply, a, d, plus(gradient, weights)),
    ...valueChannels.map((c) =>
      call(columnSums, address(layout.one), plus(d, c * points * pad(outputs)), plus(gradient, bias)),
    ),
  ];
  const [a, d] = [inScratch(source), inScratch(adjoints)];
  if (!jacobian) return from(a, d, get('gradient'));
  const ofPoint = from(
    atPoint(a, pad(inputs)),
    atPoint(d, pad(outputs)),
    atPoint(get('gradient'), jacobian.gradientStep),
  );
  return [set('p', i32(0)), ...loopUntil('p', 1, i32(points), ofPoint)];
}

/** Four points to a vector. */
function perPoint(
  { layout, jacobian }: TileTarget,
  { count, program: { points } }: TiledBatch,
  stage: PointStage,
): string[] {
  const cellsOf = ({ at, values }: Cells): { value: Expr; pointer: string; offset: number; step: number }[] =>
    values.flatMap((row, c) => {
      const step = pad(row.length);
      return row.map((value, j) => ({ value, pointer: get('scratch'), offset: at + c * points * step + j, step }));
    });
  const loads = new Map(
    stage.reads
      .flatMap(cellsOf)
      .map(({ value, pointer, offset, step }) => [value, gather(atPoint(pointer, step), offset, step)]),
  );
  const cells = [
    ...stage.writes.flatMap(cellsOf),
    ...(jacobian
      ? stage.extraColumns.map((value, k) => ({ value, pointer: get('row'), ...jacobian.extraColumn(k) }))
      : []),
  ];
  const assigned = Object.entries(stage.assign);
  const roots = [...cells.map(({ value }) => value), ...assigned.map(([, value]) => value)];
  const { lines, values } = emit(layout.module, roots, (node) => loads.get(node) ?? layout.read(node, get('at')));
  const body = loopUntil('p', 4, i32(points), [
    set('n', `(i32.add ${get('point')} ${get('p')})`),
    set('at', indexed(address(0), get('n'), 1)),
    set('v_inside', maskBelow(get('n'), count)),
    ...lines,
    ...cells.flatMap(({ pointer, offset, step }, k) => [
      set('v_cell', `(v128.and ${values[k]} ${get('v_inside')})`),
      set('to', atPoint(pointer, step)),
      ...scatter(get('to'), offset, step, get('v_cell')),
    ]),
    ...assigned.map(([name], k) => store(get('at'), layout.offsetOf(name), values[cells.length + k])),
  ]);
  const parameters = ['point', 'scratch', 'row'];
  return [call(layout.module.define('points', parameters, body), ...parameters.map(get))];
}

/** Returns the name of a function of (point, scratch, gradient, row), where `point` is the tile's first. */
export function defineTile(target: TileTarget, batch: TiledBatch): string {
  function print(instruction: Instruction): string[] {
    switch (instruction.kind) {
      case 'perPoint':
        return perPoint(target, batch, instruction.stages[batch.stage]);
      case 'product':
        return product(target, batch.program, instruction);
      case 'elementwise':
        return elementwise(target, batch.program, instruction);
      case 'weightGradient':
        return weightGradient(target, batch.program, instruction);
      case 'zeroGradient':
        return []; // the caller clears the gradient
    }
  }
  return target.layout.module.define(
    'tile',
    ['point', 'scratch', 'gradient', 'row'],
    batch.program.instructions.flatMap(print),
  );
}
