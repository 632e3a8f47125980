/** A network pass on the CPU: pack the weights, share the tiles out, sum the lanes. */
import type { Network, Pass } from '../contract';
import { type Packing, packingOf, type TiledBatch, tilingOf } from '../tiles';
import { JOB_PARAMETERS, type Layout, type Step } from './layout';
import { defineTile, type GradientMode, pointsPerTile, type TileSource } from './tile';
import { address, advance, bytes, call, get, i32, indexed, load, loopUntil, repeat, set, store, when } from './wat';

/** A lane costs a sweep over the gradient, so it should hold several tiles. */
const TILES_PER_LANE = 8;
const MAX_LANES = 64;
const MAX_LANE_FLOATS = 1 << 24;

export function tileSource(layout: Layout, network: Network, mode: GradientMode): TileSource {
  const packing = packingOf(network);
  return { layout, network, packing, packed: layout.reserve(packing.sources.length), mode };
}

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
      set('point', `(i32.mul ${tile} ${i32(batch.points)})`),
      ...body(batch),
    ]);
  });

export const clear = (pointer: string, floats: number): string => `(memory.fill ${pointer} ${i32(0)} ${bytes(floats)})`;

export function compilePass(layout: Layout, op: Pass): Step {
  const backward = op.gradient !== undefined;
  const source = tileSource(layout, op.network, backward ? 'summed' : 'none');
  const { gradientLength, places } = source.packing;
  const { batches, tiles, scratchLength, tileWork } = tilingOf(op, pointsPerTile);
  layout.reserveScratch(scratchLength);
  const lanes = Math.min(Math.ceil(tiles / TILES_PER_LANE), MAX_LANES, Math.ceil(MAX_LANE_FLOATS / gradientLength));
  const partials = layout.reserve(backward ? lanes * gradientLength : 0);

  const name = layout.module.define('lane', JOB_PARAMETERS, [
    set('tile', `(i32.add ${get('from')} ${get('index')})`),
    set('target', indexed(address(partials), `(i32.rem_u ${get('tile')} ${i32(lanes)})`, gradientLength)),
    ...(backward ? when(`(i32.lt_u ${get('tile')} ${i32(lanes)})`, [clear(get('target'), gradientLength)]) : []),
    ...loopUntil(
      'tile',
      lanes,
      get('to'),
      forBatchOfTile(batches, (batch) => [
        call(defineTile(source, batch), get('point'), get('scratch'), get('target'), i32(0)),
      ]),
    ),
  ]);
  const sumLanes = layout.module.define(
    'sum_lanes',
    [],
    [
      set('lane', address(partials + gradientLength)),
      ...repeat('l', lanes - 1, [
        set('total', address(partials)),
        ...repeat('i', gradientLength / 4, [
          store(get('total'), 0, `(f32x4.add ${load(get('total'))} ${load(get('lane'))})`),
          advance('total', 4),
          advance('lane', 4),
        ]),
      ]),
    ],
  );

  const weights = layout.offsetOf(op.network.weights);
  const gradient = op.gradient === undefined ? 0 : layout.offsetOf(op.gradient);
  // Rounds of equal length, so that no thread is left idle in a short last one.
  const round = Math.ceil(tiles / Math.ceil((tiles * tileWork) / layout.roundWork));
  return function* (runtime) {
    pack(runtime.floats, source.packing, weights, source.packed, backward);
    for (let from = 0; from < tiles; from += round) {
      const to = Math.min(from + round, tiles);
      yield { name, count: Math.min(lanes, to - from), from, to, work: (to - from) * tileWork };
    }
    if (!backward) return;
    runtime.invoke(sumLanes);
    unpack(runtime.floats, places, partials, gradient);
  };
}

function unpack(floats: Float32Array, places: Int32Array, from: number, to: number): void {
  for (let i = 0; i < places.length; i++) floats[to + i] = floats[from + places[i]];
}
