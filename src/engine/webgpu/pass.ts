/** A network pass on the GPU: pack the weights, run a workgroup for each partial gradient, and sum those. */
import { max, range } from 'd3-array';
import type { Gram, Pass } from '../contract';
import { roundUp } from '../memory';
import { denseNodes, parameterCount } from '../network';
import type { Packing } from '../packing';
import { goesBackward, jacobianColumns, tilingOf } from '../tiles';
import { tileBody, vectors } from './tile';
import { type Dispatch, format, type Layout, MAX_STORAGE_FLOATS } from './wgsl';

const MAX_THREADS = 256;
const MAX_JACOBIAN_FLOATS = 1 << 23;
/** A chunk's share of JᵀJ is one dispatch, which must not hold up the display. */
const MAX_GRAM_WORK = 8e9;

export interface PassLimits {
  /** Floating-point operations in a dispatch, and the fewest in a submission. */
  roundWork: number;
  /** Workgroups in a dispatch. */
  maxWorkgroups: number;
}

export interface CompiledPass {
  pack: Dispatch;
  /** Each covers the next range of tiles. In a `gram`, it leaves that many `rows` of J in the `jacobian` buffer. */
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

/** Eight threads share the partial sums of each vector of the gradient, and one adds up their sums in order. */
function sumKernel(
  layout: Layout,
  target: string,
  sources: number,
  { gradientLength }: Packing,
  workgroups: number,
): Dispatch {
  const length = gradientLength / 4;
  const source = format(
    'var<workgroup> sums: array<array<vec4f, 16>, 8>;',
    '@compute @workgroup_size(16, 8)',
    'fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {',
    'var total = vec4f(0);',
    `for (var partial = local.y; partial < ${workgroups}u && id.x < ${length}u; partial += 8u) {`,
    `total += partials[partial * ${length}u + id.x];`,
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

export function compilePass(layout: Layout, op: Pass | Gram, { roundWork, maxWorkgroups }: PassLimits): CompiledPass {
  const { network } = op;
  const hidden = denseNodes(network).filter((node) => !network.outputs.includes(node));
  const widthVectors = vectors(max(hidden, ({ width }) => width) ?? 1);
  const points = widthVectors < 8 ? 32 : 16;
  // As few turns at a layer as the largest workgroup allows, and no more threads than they need.
  const turns = Math.ceil((points * widthVectors) / MAX_THREADS);
  const threads = roundUp((points * widthVectors) / turns, 32);
  const { packing, programs, batches, tiles, scratchLength, tileWork } = tilingOf(op, () => points);
  const sources = layout.table(network.weights, packing.sources);

  const columns = op.kind === 'gram' ? jacobianColumns(op) : 0;
  const target = op.kind === 'pass' ? op.gradient : undefined;
  const partialLength = target ? packing.gradientLength : 0;
  const fit = (floats: number, each: number): number => Math.max(1, Math.floor(floats / each));
  const gramWork = 2 * points * columns ** 2;
  const workgroups = Math.min(
    tiles,
    maxWorkgroups,
    fit(MAX_STORAGE_FLOATS, Math.max(scratchLength, partialLength)),
    fit(MAX_JACOBIAN_FLOATS, points * columns),
    fit(MAX_GRAM_WORK, gramWork),
  );
  const round = columns ? workgroups : Math.min(tiles, workgroups * fit(roundWork, workgroups * tileWork));
  layout.need('packed', packing.sources.length);
  layout.need('scratch', workgroups * scratchLength);
  layout.need('partials', workgroups * partialLength);
  layout.need('jacobian', round * points * columns);

  const source = format(
    programs.flatMap((program, k) => [
      '// point: the first of the tile. base, partial: the offsets of this workgroup in `scratch` and in `partials`.',
      '// fresh: whether the partial gradient is still empty. row: the first of the tile in `jacobian`.',
      `fn tile${k}(thread: u32, stage: u32, point: u32, base: u32, partial: u32, fresh: bool, row: u32) {`,
      tileBody(
        { layout, threads, jacobianColumns: columns },
        program,
        batches.filter((batch) => batch.program === program).map(({ count }) => count),
      ),
      '}',
    ]),
    `@compute @workgroup_size(${threads})`,
    'fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {',
    // No barrier may depend on the flag: sharing it through workgroup memory has been miscompiled for Metal (wgpu 4500).
    '// While the run is halted, every thread lies past the end of all work.',
    `let thread = select(0x40000000u, index, ${columns ? 'true' : layout.running});`,
    `let end = min((round_index + 1u) * ${round}u, ${tiles}u);`,
    `for (var tile = round_index * ${round}u + group.x; tile < end; tile += ${workgroups}u) {`,
    'var place = vec3u(); // which function, which of its stages, and which tile of that batch',
    batches.map(({ program, stage, firstTile }) => {
      const place = `vec3u(${programs.indexOf(program)}u, ${stage}u, tile - ${firstTile}u)`;
      return `place = select(place, ${place}, tile >= ${firstTile}u);`;
    }),
    programs.flatMap((_, k) => [
      `if (place.x == ${k}u) {`,
      `tile${k}(thread, place.y, place.z * ${points}u, group.x * ${scratchLength / 4}u, group.x * ${partialLength / 4}u, tile < ${workgroups}u, group.x * ${points}u);`,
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
        workgroups: Math.min(workgroups, count),
        round: index,
        work: count * (tileWork + gramWork),
        rows: count * points,
      };
    }),
    sum: target
      ? [{ ...sumKernel(layout, target, sources, packing, workgroups), work: workgroups * parameterCount(network) }]
      : [],
  };
}
