/**
 * Cuts a pass into tiles of points, so that their activations stay in cache. Tile number t adds its gradient to
 * *partial gradient* t mod their number, and those are summed in order at the end. That fixes the order of every
 * addition, whatever the number of threads.
 */
import { groups, max } from 'd3-array';
import { exp, ZERO } from '../expr/graph';
import { variablesOf } from '../expr/traverse';
import type { Batch, Gram, Pass } from './contract';
import type { TileProgram } from './instructions';
import { chainRule, operandChannel, output } from './jet';
import { Cursor } from './memory';
import { columnsOf, type Network, type Node, operand, parameterCount } from './network';
import { type Packing, packingOf } from './packing';
import { tileProgram } from './tileProgram';

export interface TiledBatch {
  count: number;
  firstTile: number;
  tiles: number;
  program: TileProgram;
  /** Which stage of the program's `perPoint` instructions is this batch's. */
  stage: number;
}

export interface Tiling {
  packing: Packing;
  programs: TileProgram[];
  batches: TiledBatch[];
  tiles: number;
  scratchLength: number;
  /** Floating-point operations in the matrix products of the costliest tile, at most. */
  tileWork: number;
}

export const goesBackward = (op: Pass | Gram): boolean => op.kind === 'gram' || op.gradient !== undefined;

/** The length of a row of J. */
export const jacobianColumns = ({ network, batches }: Gram): number =>
  parameterCount(network) + (batches[0].extraColumns?.length ?? 0);

function outputsReadBy({ channels, assign, objective = ZERO, extraColumns = [] }: Batch, { outputs }: Network): Node[] {
  const read = new Set(variablesOf([objective, ...Object.values(assign), ...extraColumns]));
  return outputs.filter((node) =>
    columnsOf(node, outputs).some((j) => channels.some((_, c) => read.has(output(c, j)))),
  );
}

/** Equal for channels that any formula treats alike, such as (u, u_x) and (u, u_t). */
const chainRuleKey = ({ channels }: Batch): string =>
  chainRule(channels, exp(operand(0)), [(c) => operandChannel(c)])
    .map(({ id }) => id)
    .join();

/** Batches share a program where they can, because its length is what a shader compiler's time goes on. */
export function tilingOf(op: Pass | Gram, pointsPerTile: (batch: Batch) => number): Tiling {
  const { network } = op;
  const packing = packingOf(network);
  const backward = goesBackward(op);
  const cursor = new Cursor();
  const placed = op.batches.map((batch) => {
    const points = pointsPerTile(batch);
    const tiles = Math.ceil(batch.count / points);
    return { batch, points, tiles, firstTile: cursor.take(tiles), outputs: outputsReadBy(batch, network) };
  });
  const batches = groups(placed, ({ batch, points, outputs }) =>
    [points, chainRuleKey(batch), outputs.map((node) => network.outputs.indexOf(node))].join(' '),
  ).flatMap(([, alike]) => {
    const [{ points, outputs }] = alike;
    const program = tileProgram({
      network,
      packing,
      batches: alike.map(({ batch }) => batch),
      outputs,
      points,
      backward,
    });
    return alike.map(({ batch: { count }, firstTile, tiles }, stage) => ({ count, firstTile, tiles, program, stage }));
  });
  const programs = [...new Set(batches.map(({ program }) => program))];
  const rows = max(programs, ({ channels, points }) => channels * points) ?? 0;
  return {
    packing,
    programs,
    batches: batches.toSorted((a, b) => a.firstTile - b.firstTile),
    tiles: cursor.end,
    scratchLength: max(programs, ({ scratchLength }) => scratchLength) ?? 0,
    tileWork: (backward ? 6 : 2) * rows * packing.places.length,
  };
}
