/** A network pass on the CPU: pack the weights, share the tiles out, sum the partial gradients. */
import type { Pass } from '../contract';
import type { Packing } from '../packing';
import { type TiledBatch, tilingOf } from '../tiles';
import { JOB_PARAMETERS, type Layout, type Step } from './layout';
import { defineTile, pointsPerTile } from './tile';
import { address, advance, bytes, call, get, i32, indexed, load, loopUntil, repeat, set, store, when } from './wat';

/** A partial gradient must be cleared and summed, so it should hold several tiles. */
const TILES_PER_PARTIAL = 8;
const MAX_PARTIALS = 64;
const MAX_PARTIAL_FLOATS = 1 << 24;

export function pack(
  floats: Float32Array,
  { sources, gradientLength }: Packing,
  from: number,
  to: number,
  backward: boolean,
): void {
  const length = backward ? sources.length : gradientLength;
  for (let i = 0; i < length; i++) if (sources[i] >= 0) floats[to + i] = floats[from + sources[i]];
}

/** Runs the lines that `body` gives for whichever batch the local `tile` belongs to, with `point` at its first point. */
export const forBatchOfTile = (batches: TiledBatch[], body: (batch: TiledBatch) => string[]): string[] =>
  batches.flatMap((batch) => {
    const tile = `(i32.sub ${get('tile')} ${i32(batch.firstTile)})`;
    return when(`(i32.lt_u ${tile} ${i32(batch.tiles)})`, [
      set('point', `(i32.mul ${tile} ${i32(batch.program.points)})`),
      ...body(batch),
    ]);
  });

export const clear = (pointer: string, floats: number): string => `(memory.fill ${pointer} ${i32(0)} ${bytes(floats)})`;

export function compilePass(layout: Layout, op: Pass): Step {
  const backward = op.gradient !== undefined;
  const { packing, batches, tiles, scratchLength, tileWork } = tilingOf(op, pointsPerTile);
  const { gradientLength, places } = packing;
  const packed = layout.reserve(packing.sources.length);
  layout.reserveScratch(scratchLength);
  const partials = Math.min(
    Math.ceil(tiles / TILES_PER_PARTIAL),
    MAX_PARTIALS,
    Math.ceil(MAX_PARTIAL_FLOATS / gradientLength),
  );
  const firstPartial = layout.reserve(backward ? partials * gradientLength : 0);

  const name = layout.module.define('tiles', JOB_PARAMETERS, [
    set('tile', `(i32.add ${get('from')} ${get('index')})`),
    set('target', indexed(address(firstPartial), `(i32.rem_u ${get('tile')} ${i32(partials)})`, gradientLength)),
    ...(backward ? when(`(i32.lt_u ${get('tile')} ${i32(partials)})`, [clear(get('target'), gradientLength)]) : []),
    ...loopUntil(
      'tile',
      partials,
      get('to'),
      forBatchOfTile(batches, (batch) => [
        call(defineTile({ layout, packed }, batch), get('point'), get('scratch'), get('target'), i32(0)),
      ]),
    ),
  ]);
  const sumPartials = layout.module.define(
    'sum_partials',
    [],
    [
      set('partial', address(firstPartial + gradientLength)),
      ...repeat('l', partials - 1, [
        set('total', address(firstPartial)),
        ...repeat('i', gradientLength / 4, [
          store(get('total'), 0, `(f32x4.add ${load(get('total'))} ${load(get('partial'))})`),
          advance('total', 4),
          advance('partial', 4),
        ]),
      ]),
    ],
  );

  const weights = layout.offsetOf(op.network.weights);
  const gradient = op.gradient === undefined ? 0 : layout.offsetOf(op.gradient);
  // Rounds of equal length, so that no thread is left idle in a short last one.
  const round = Math.ceil(tiles / Math.ceil((tiles * tileWork) / layout.roundWork));
  return function* (runtime) {
    pack(runtime.floats, packing, weights, packed, backward);
    for (let from = 0; from < tiles; from += round) {
      const to = Math.min(from + round, tiles);
      yield { name, count: Math.min(partials, to - from), from, to, work: (to - from) * tileWork };
    }
    if (!backward) return;
    runtime.invoke(sumPartials);
    unpack(runtime.floats, places, firstPartial, gradient);
  };
}

function unpack(floats: Float32Array, places: Int32Array, from: number, to: number): void {
  for (let i = 0; i < places.length; i++) floats[to + i] = floats[from + places[i]];
}
