/** A network pass on the GPU: pack the weights, run a workgroup for each lane of tiles, sum the lanes. */
import { group, range } from 'd3-array';
import type { Gram, Pass } from '../contract';
import { parameterCount } from '../network';
import {
  goesBackward,
  jacobianColumns,
  type Packing,
  packingOf,
  pad,
  roundUp,
  type TiledBatch,
  tilingOf,
} from '../tiles';
import { tileBody, type TileSource } from './tile';
import { type Dispatch, format, type Layout, MAX_STORAGE_FLOATS } from './wgsl';

const MAX_THREADS = 256;
const MAX_JACOBIAN_FLOATS = 1 << 23;
/** A chunk's share of JᵀJ is one dispatch, which must not hold up the display. */
const MAX_GRAM_WORK = 8e9;

export interface PassLimits {
  /** Floating-point operations in a dispatch, and the fewest in a submission. */
  roundWork: number;
  /** Workgroups in a dispatch. */
  maxLanes: number;
}

export interface CompiledPass {
  pack: Dispatch;
  /** Each covers the next stretch of tiles. In a `gram`, it leaves that many `rows` of J in the `jacobian` buffer. */
  rounds: (Dispatch & { rows: number })[];
  /** Empty unless the pass has a gradient. */
  sum: Dispatch[];
}

function packKernel(layout: Layout, weights: string, sources: number, floats: number): Dispatch {
  const source = format(
    'fn parameter(i: u32) -> f32 {',
    `let source = i32(heap[${sources}u + i]);`,
    `return select(0.0, ${layout.element(weights, 'u32(max(source, 0))')}, source >= 0);`,
    '}',
    '@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {',
    `if (id.x < ${floats / 4}u) {`,
    `packed[id.x] = vec4f(${range(4)
      .map((k) => `parameter(4u * id.x + ${k}u)`)
      .join(', ')});`,
    '}',
    '}',
  );
  return { source, workgroups: Math.ceil(floats / 4 / 64) };
}

/** Eight threads share the lanes of each vector of the gradient, and one adds up their sums in order. */
function sumKernel(
  layout: Layout,
  target: string,
  sources: number,
  { gradientLength }: Packing,
  lanes: number,
): Dispatch {
  const length = gradientLength / 4;
  const source = format(
    'var<workgroup> sums: array<array<vec4f, 16>, 8>;',
    '@compute @workgroup_size(16, 8)',
    'fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {',
    'var total = vec4f(0);',
    `for (var lane = local.y; lane < ${lanes}u && id.x < ${length}u; lane += 8u) {`,
    `total += lanes[lane * ${length}u + id.x];`,
    '}',
    'sums[local.y][local.x] = total;',
    'workgroupBarrier();',
    `if (local.y == 0u && id.x < ${length}u && ${layout.running}) {`,
    'for (var k = 1u; k < 8u; k++) {',
    'total += sums[k][local.x];',
    '}',
    'for (var k = 0u; k < 4u; k++) {',
    `let parameter = i32(heap[${sources}u + 4u * id.x + k]);`,
    'if (parameter >= 0) {',
    `${layout.element(target, 'u32(parameter)')} = total[k];`,
    '}',
    '}',
    '}',
    '}',
  );
  return { source, workgroups: Math.ceil(length / 16) };
}

/** Batches with equal jets share their code, which is most of what a shader compiler's time goes on. */
const byJet = (batches: TiledBatch[]): TiledBatch[][] => [
  ...group(batches, ({ jet }) => jet.forward.map(({ id }) => id).join()).values(),
];

export function compilePass(layout: Layout, op: Pass | Gram, { roundWork, maxLanes }: PassLimits): CompiledPass {
  const { network } = op;
  const packing = packingOf(network);
  const sources = layout.table(network.weights, packing.sources);
  const widthVectors = pad(network.width) / 4;
  const points = widthVectors < 8 ? 32 : 16;
  // As few sweeps over a layer as the largest workgroup allows, and no more threads than they need.
  const sweeps = Math.ceil((points * widthVectors) / MAX_THREADS);
  const threads = roundUp((points * widthVectors) / sweeps, 32);
  const { batches, tiles, scratchLength, tileWork } = tilingOf(op, () => points);

  const columns = op.kind === 'gram' ? jacobianColumns(op) : 0;
  const target = op.kind === 'pass' ? op.gradient : undefined;
  const laneLength = target ? packing.gradientLength : 0;
  const fit = (floats: number, each: number): number => Math.max(1, Math.floor(floats / each));
  const gramWork = 2 * points * columns ** 2;
  const lanes = Math.min(
    tiles,
    maxLanes,
    fit(MAX_STORAGE_FLOATS, Math.max(scratchLength, laneLength)),
    fit(MAX_JACOBIAN_FLOATS, points * columns),
    fit(MAX_GRAM_WORK, gramWork),
  );
  const round = columns ? lanes : Math.min(tiles, lanes * fit(roundWork, lanes * tileWork));
  layout.need('packed', packing.sources.length);
  layout.need('scratch', lanes * scratchLength);
  layout.need('lanes', lanes * laneLength);
  layout.need('jacobian', round * points * columns);

  const gradient: TileSource['gradient'] = columns
    ? { kind: 'perPoint', columns }
    : { kind: target ? 'summed' : 'none' };
  const groups = byJet(batches);
  const source = format(
    groups.flatMap((group, g) => [
      '// point: the first of the tile. base, lane: the offsets of this workgroup in `scratch` and in `lanes`.',
      '// fresh: whether the lane is still empty. row: the first of the tile in `jacobian`.',
      `fn tile${g}(thread: u32, batch: u32, point: u32, base: u32, lane: u32, fresh: bool, row: u32) {`,
      tileBody({ layout, network, packing, threads, gradient }, group),
      '}',
    ]),
    'var<workgroup> running: u32;',
    `@compute @workgroup_size(${threads})`,
    'fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {',
    'if (thread == 0u) {',
    `running = u32(${columns ? 'true' : layout.running});`,
    '}',
    `let end = min((round_index + 1u) * ${round}u, ${tiles}u) * workgroupUniformLoad(&running);`,
    `for (var tile = round_index * ${round}u + group.x; tile < end; tile += ${lanes}u) {`,
    'var place = vec3u(); // which function, which of its batches, and which tile of that batch',
    batches.flatMap((batch) => {
      const g = groups.findIndex((group) => group.includes(batch));
      const place = `vec3u(${g}u, ${groups[g].indexOf(batch)}u, tile - ${batch.firstTile}u)`;
      return `place = select(place, ${place}, tile >= ${batch.firstTile}u);`;
    }),
    groups.flatMap((_, g) => [
      `if (place.x == ${g}u) {`,
      `tile${g}(thread, place.y, place.z * ${points}u, group.x * ${scratchLength / 4}u, group.x * ${laneLength / 4}u, tile < ${lanes}u, group.x * ${points}u);`,
      '}',
    ]),
    '}',
    '}',
  );

  return {
    pack: packKernel(
      layout,
      network.weights,
      sources,
      goesBackward(op) ? packing.sources.length : packing.gradientLength,
    ),
    rounds: range(Math.ceil(tiles / round)).map((index) => {
      const count = Math.min(round, tiles - index * round);
      return {
        source,
        workgroups: Math.min(lanes, count),
        round: index,
        work: count * (tileWork + gramWork),
        rows: count * points,
      };
    }),
    sum: target
      ? [{ ...sumKernel(layout, target, sources, packing, lanes), work: lanes * parameterCount(network) }]
      : [],
  };
}
