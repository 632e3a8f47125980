/** Takes one tile of points through a network and back. The layout is described in ../tiles.ts. */
import { range } from 'd3-array';
import type { Expr } from '../../expr/graph';
import type { Batch, Network } from '../contract';
import { adjoint, kept, output, preactivation } from '../jet';
import { type PackedLayer, type Packing, pad, type TiledBatch } from '../tiles';
import { emit } from './expression';
import { defineGemm, type Gemm } from './gemm';
import { MAX_TILE_POINTS, type Layout } from './layout';
import {
  address,
  advance,
  call,
  gather,
  get,
  i32,
  indexed,
  lanesBelow,
  load,
  loopUntil,
  plus,
  repeat,
  scatter,
  set,
  splat,
  store,
} from './wat';

/** About 64 rows a tile: enough to hide the products' overheads, few enough to stay in the first-level cache. */
export const pointsPerTile = ({ jet, count }: Batch): number =>
  Math.min(pad(count), Math.max(4, 4 * Math.round(MAX_TILE_POINTS / 4 / jet.channels)));

/** Where a tile's weight gradient goes, at the pointer `target`: added up over its points, or a copy for each. */
export type GradientMode = 'none' | 'summed' | 'perPoint';

export interface TileSource {
  layout: Layout;
  network: Network;
  packing: Packing;
  /** The offset of the packed parameters. */
  packed: number;
  mode: GradientMode;
}

const inScratch = (offset: number): string => plus(get('scratch'), offset);

/** Applies the activation's jet in place, a vector of neurons at a time. */
function defineActivation({ layout, network }: TileSource, { jet, points }: TiledBatch): string {
  const channelStep = points * pad(network.width);
  const channels = range(jet.channels).map(preactivation);
  const { lines, values } = emit(layout.module, jet.forward, (node) => {
    const c = channels.indexOf(node);
    if (c < 0) return layout.scalar(node);
    const z = load(get('z'), c * channelStep);
    return jet.biased.includes(c) ? `(f32x4.add ${z} ${load(get('b'))})` : z;
  });
  const stores = values.map((value, k) => store(get('z'), k * channelStep, value));
  const row = repeat('j', pad(network.width) / 4, [...lines, ...stores, advance('z', 4), advance('b', 4)]);
  return layout.module.define('activate', ['z', 'bias'], repeat('p', points, [set('b', get('bias')), ...row]));
}

/** Turns the adjoints of a layer's activations into those of its pre-activations, in place. */
function defineActivationAdjoint({ layout, network }: TileSource, { jet, points }: TiledBatch): string {
  const channelStep = points * pad(network.width);
  const loads = new Map([
    ...jet.forward.map((_, k): [Expr, string] => [kept(k), load(get('a'), k * channelStep)]),
    ...jet.backward.map((_, c): [Expr, string] => [adjoint(c), load(get('d'), c * channelStep)]),
  ]);
  const { lines, values } = emit(layout.module, jet.backward, (node) => loads.get(node) ?? layout.scalar(node));
  const stores = values.map((value, c) => store(get('d'), c * channelStep, value));
  const body = repeat('j', channelStep / 4, [...lines, ...stores, advance('a', 4), advance('d', 4)]);
  return layout.module.define('activate_adjoint', ['a', 'd'], body);
}

/** A value of each point, to be written `step` floats after the previous point's; zero past the end of the batch. */
export interface Cell {
  value: Expr;
  offset: number;
  step: number;
}

interface PointStage {
  /** Written in the tile's scratch space. */
  cells: Cell[];
  /** Written after the pointer `row`. */
  extra: Cell[];
  assign: Batch['assign'];
  /** Loads the variables that are not buffers. */
  inputs: Map<Expr, string>;
}

const atPoint = (pointer: string, step: number): string => indexed(get(pointer), get('p'), step);

/** Evaluates expressions of a point, four points to a vector. Returns a function of (point, scratch, row). */
function definePointStage(layout: Layout, { count, points }: TiledBatch, stage: PointStage): string {
  const assigned = Object.entries(stage.assign);
  const cells = [
    ...stage.cells.map((cell) => ({ ...cell, pointer: 'scratch' })),
    ...stage.extra.map((cell) => ({ ...cell, pointer: 'row' })),
  ];
  const roots = [...cells.map((cell) => cell.value), ...assigned.map(([, value]) => value)];
  const { lines, values } = emit(
    layout.module,
    roots,
    (node) => stage.inputs.get(node) ?? layout.read(node, get('at')),
  );
  const body = loopUntil('p', 4, i32(points), [
    set('n', `(i32.add ${get('point')} ${get('p')})`),
    set('at', indexed(address(0), get('n'), 1)),
    set('v_inside', lanesBelow(get('n'), count)),
    ...lines,
    ...cells.flatMap(({ pointer, offset, step }, k) => [
      set('v_cell', `(v128.and ${values[k]} ${get('v_inside')})`),
      set('to', atPoint(pointer, step)),
      ...scatter(get('to'), offset, step, get('v_cell')),
    ]),
    ...assigned.map(([name], k) => store(get('at'), layout.offsetOf(name), values[cells.length + k])),
  ]);
  return layout.module.define('points', ['point', 'scratch', 'row'], body);
}

/** Returns the name of a function of (point, scratch, target, row), where `point` is the tile's first. */
export function defineTile(source: TileSource, batch: TiledBatch, extra: Cell[] = []): string {
  const { layout, network, packing, packed, mode } = source;
  const { jet, points, activations, adjoints } = batch;
  const { depth } = network;
  const rows = jet.channels * points;
  const activate = defineActivation(source, batch);
  const activateAdjoint = mode === 'none' ? '' : defineActivationAdjoint(source, batch);

  /** The product for a layer with `columns` results, reading b and writing c in rows of that length. */
  const gemm = (columns: number, shape: Omit<Gemm, 'vectors' | 'bRowStep' | 'cRowStep'> & Partial<Gemm>): string =>
    defineGemm(layout.module, { vectors: pad(columns) / 4, bRowStep: pad(columns), cRowStep: pad(columns), ...shape });

  function forward({ inputs, outputs, weights, bias }: PackedLayer, l: number): string[] {
    const product = gemm(outputs, { rows, depth: inputs, aRowStep: pad(inputs), aDepthStep: 1 });
    const z = inScratch(activations[l + 1]);
    return [
      call(product, inScratch(activations[l]), address(packed + weights), z),
      ...(l < depth ? [call(activate, z, address(packed + bias))] : []),
    ];
  }

  function weightGradient({ inputs, outputs, weights, bias }: PackedLayer, l: number): string[] {
    // Summed, the product runs over every row; for one point, over that point's row in each channel.
    const [terms, step] = mode === 'summed' ? [rows, 1] : [jet.channels, points];
    const sums = { bRowStep: step * pad(outputs), update: 'add' as const };
    const product = gemm(outputs, { rows: inputs, depth: terms, aRowStep: 1, aDepthStep: step * pad(inputs), ...sums });
    const columnSums = gemm(outputs, { rows: 1, depth: terms / jet.channels, aRowStep: 0, aDepthStep: 0, ...sums });
    const from = (a: string, d: string, target: string): string[] => [
      call(product, a, d, plus(target, weights)),
      ...jet.biased.map((c) =>
        call(columnSums, address(layout.one), plus(d, c * points * pad(outputs)), plus(target, bias)),
      ),
    ];
    const [a, d] = [inScratch(activations[l]), inScratch(adjoints[l])];
    if (mode === 'summed') return from(a, d, get('target'));
    return [
      set('p', i32(0)),
      ...loopUntil(
        'p',
        1,
        i32(points),
        from(
          indexed(a, get('p'), pad(inputs)),
          indexed(d, get('p'), pad(outputs)),
          atPoint('target', packing.gradientLength),
        ),
      ),
    ];
  }

  function backward(layer: PackedLayer, l: number): string[] {
    if (l === 0) return weightGradient(layer, l);
    const product = gemm(layer.inputs, { rows, depth: layer.outputs, aRowStep: pad(layer.outputs), aDepthStep: 1 });
    return [
      ...weightGradient(layer, l),
      call(product, inScratch(adjoints[l]), address(packed + layer.transposed), inScratch(adjoints[l - 1])),
      call(activateAdjoint, inScratch(activations[l]), inScratch(adjoints[l - 1])),
    ];
  }

  /** The cells of matrix[channel][column], in the tile's region at `offset`. */
  const cellsOf = (matrix: Expr[][], offset: number): Cell[] =>
    matrix.flatMap((row, c) => {
      const step = pad(row.length);
      return row.map((value, j) => ({ value, offset: offset + c * points * step + j, step }));
    });

  const outputs = range(jet.channels).map((c) => range(network.outputs).map((j) => output(c, j)));
  const outputLoads = cellsOf(outputs, activations[depth + 1]).map(({ value, offset, step }, k): [Expr, string] => {
    const y = gather(atPoint('scratch', step), offset, step);
    const bias = splat(address(packed + packing.layers[depth].bias + (k % network.outputs)));
    return [value, jet.biased.includes(Math.floor(k / network.outputs)) ? `(f32x4.add ${y} ${bias})` : y];
  });
  const stage = (contents: PointStage): string =>
    call(definePointStage(layout, batch, contents), get('point'), get('scratch'), get('row'));

  const body = [
    stage({ cells: cellsOf(batch.seeds, activations[0]), extra: [], assign: {}, inputs: new Map() }),
    ...packing.layers.flatMap(forward),
    stage({
      cells: mode === 'none' ? [] : cellsOf(batch.outputAdjoints, adjoints[depth]),
      extra,
      assign: batch.assign,
      inputs: new Map(outputLoads),
    }),
    ...(mode === 'none' ? [] : packing.layers.map(backward).reverse().flat()),
  ];
  return layout.module.define('tile', ['point', 'scratch', 'target', 'row'], body);
}
