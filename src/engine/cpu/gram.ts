/**
 * JᵀJ on the CPU, a chunk of rows at a time. A chunk is stored as panels[panel][row][PANEL], so that the product of
 * two panels, which is one block of JᵀJ, reads from the first-level cache. Only the lower blocks are computed.
 */
import type { Gram } from '../contract';
import { roundUp } from '../memory';
import { jacobianColumns, tilingOf } from '../tiles';
import { defineGemm } from './gemm';
import { clear, forBatchOfTile, pack } from './pass';
import { JOB_PARAMETERS, type Layout, type Step } from './layout';
import { defineTile, type TileTarget } from './tile';
import { address, advance, call, get, i32, indexed, loopUntil, plus, repeat, set } from './wat';

const PANEL = 24;
const TILE_POINTS = 8;
const CHUNK_TILES = 24;
const CHUNK_ROWS = CHUNK_TILES * TILE_POINTS;

/** Copies the lower triangle out of blocks[row panel][column panel][PANEL][PANEL], and mirrors it. */
function unfold(floats: Float32Array, blocks: number, panels: number, target: number, size: number): void {
  for (let i = 0; i < size; i++) {
    const row = blocks + (Math.floor(i / PANEL) * panels * PANEL + (i % PANEL)) * PANEL;
    for (let first = 0; first <= i; first += PANEL) {
      const source = row + first * PANEL - first;
      const end = Math.min(first + PANEL, i + 1);
      for (let j = first; j < end; j++)
        floats[target + j * size + i] = floats[target + i * size + j] = floats[source + j];
    }
  }
}

export function compileGram(layout: Layout, op: Gram): Step {
  const { packing, batches, tiles, scratchLength, tileWork } = tilingOf(op, () => TILE_POINTS);
  const { gradientLength, places } = packing;
  const packed = layout.reserve(packing.sources.length);
  layout.reserveScratch(scratchLength + TILE_POINTS * gradientLength);
  const size = jacobianColumns(op);
  const panels = roundUp(size, PANEL) / PANEL;
  const panelLength = CHUNK_ROWS * PANEL;
  const chunk = layout.reserve(panels * panelLength);
  const blocks = layout.reserve(panels ** 2 * PANEL ** 2);
  const inChunk = (column: number): number => Math.floor(column / PANEL) * panelLength + (column % PANEL);
  // For each parameter, its byte offset in a point's packed gradient and in that point's row of the chunk.
  const moves = layout.table(
    Int32Array.from(Array.from(places).flatMap((place, column) => [4 * place, 4 * inChunk(column)])),
  );

  const moveRows = layout.module.define(
    'move_rows',
    ['gradients', 'rows'],
    [
      set('move', address(moves)),
      ...repeat('column', places.length, [
        set('from', `(i32.add ${get('gradients')} (i32.load ${get('move')}))`),
        set('to', `(i32.add ${get('rows')} (i32.load offset=4 ${get('move')}))`),
        ...Array.from(
          { length: TILE_POINTS },
          (_, p) =>
            `(f32.store offset=${4 * p * PANEL} ${get('to')} (f32.load offset=${4 * p * gradientLength} ${get('from')}))`,
        ),
        advance('move', 2),
      ]),
    ],
  );

  const tileTarget: TileTarget = {
    layout,
    packed,
    jacobian: {
      gradientStep: gradientLength,
      extraColumn: (k) => ({ offset: inChunk(places.length + k), step: PANEL }),
    },
  };
  const fill = layout.module.define('jacobian_rows', JOB_PARAMETERS, [
    set('tile', `(i32.add ${get('from')} ${get('index')})`),
    set('gradients', plus(get('scratch'), scratchLength)),
    set('rows', indexed(address(chunk), get('index'), TILE_POINTS * PANEL)),
    clear(get('gradients'), TILE_POINTS * gradientLength),
    ...forBatchOfTile(batches, (batch) => [
      call(defineTile(tileTarget, batch), get('point'), get('scratch'), get('gradients'), get('rows')),
    ]),
    call(moveRows, get('gradients'), get('rows')),
  ]);

  /** Adds a chunk of `rows` rows to one row of blocks, the longest rows first. */
  function defineAccumulate(rows: number): string {
    const product = defineGemm(layout.module, {
      rows: PANEL,
      vectors: PANEL / 4,
      depth: rows,
      aRowStep: 1,
      aDepthStep: PANEL,
      bRowStep: PANEL,
      cRowStep: PANEL,
      update: 'add',
    });
    const panel = (index: string): string => indexed(address(chunk), get(index), panelLength);
    const block = indexed(indexed(address(blocks), get('i'), panels * PANEL ** 2), get('j'), PANEL ** 2);
    return layout.module.define('gram_blocks', JOB_PARAMETERS, [
      set('i', `(i32.sub ${i32(panels - 1)} ${get('index')})`),
      ...loopUntil('j', 1, `(i32.add ${get('i')} ${i32(1)})`, [call(product, panel('i'), panel('j'), block)]),
    ]);
  }

  const [whole, last] = [CHUNK_TILES, tiles % CHUNK_TILES || CHUNK_TILES].map((n) => defineAccumulate(n * TILE_POINTS));
  const [weights, target] = [layout.offsetOf(op.network.weights), layout.offsetOf(op.target)];
  return function* (runtime) {
    pack(runtime.floats, packing, weights, packed, true);
    runtime.floats.fill(0, blocks, blocks + panels ** 2 * PANEL ** 2);
    for (let from = 0; from < tiles; from += CHUNK_TILES) {
      const count = Math.min(CHUNK_TILES, tiles - from);
      yield { name: fill, count, from, work: count * tileWork };
      yield { name: count === CHUNK_TILES ? whole : last, count: panels, work: count * TILE_POINTS * size ** 2 };
    }
    unfold(runtime.floats, blocks, panels, target, size);
  };
}
