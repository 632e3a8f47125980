/**
 * Prints a tile program (../instructions.ts) as WGSL, for one workgroup. Here offsets count vectors of four neurons.
 *
 * A thread owns one vector of one point in every channel, so a product is finished in registers. Neighbouring threads
 * own neighbouring vectors: each load is either coalesced (weights, stores) or a broadcast (the other factor), and feeds
 * a 4×4 block of multiply-adds. Regions lie in the workgroup's own slice of `scratch`, which puts no limit on the width.
 */
import { range } from 'd3-array';
import type { Expr } from '../../expr/graph';
import type {
  Elementwise,
  Instruction,
  PointStage,
  Product,
  TileProgram,
  WeightGradient,
  ZeroGradient,
} from '../instructions';
import { pad } from '../memory';
import { rolled } from './loops';
import { emit, forItems, format, type Layout } from './wgsl';

export interface TileTarget {
  layout: Layout;
  threads: number;
  /** The length of a row of J, which each point then gets. With 0, the tile adds to the workgroup's partial gradient. */
  jacobianColumns: number;
}

interface Context extends TileTarget, TileProgram {
  /** Prints an offset. */
  at(offset: number): string;
}

const BARRIER = 'storageBarrier();';
export const vectors = (neurons: number): number => pad(neurons) / 4;

/** The vector `j` of point `p` in a channel of a region. */
const cell = ({ at, points }: Context, region: number, width: number, channel: number, p = 'p', j = 'j'): string =>
  `scratch[base + ${at(region / 4)} + (${channel * points}u + ${p}) * ${vectors(width)}u + ${j}]`;

const forVectors = ({ points, threads }: Context, width: number, body: string[]): string[] =>
  forItems(points * vectors(width), threads, [
    `let p = item / ${vectors(width)}u;`,
    `let j = item % ${vectors(width)}u;`,
    ...body,
  ]);

/** For one vector. `first` holds the channels of the first region that is read, if they are in registers. */
function elementwiseLines(context: Context, { width, reads, writes }: Elementwise, first?: string[]): string[] {
  const loads = new Map(
    reads.flatMap(({ at, values }, k) =>
      values.map((value, c) => [value, k === 0 && first ? first[c] : cell(context, at, width, c)] as const),
    ),
  );
  const cells = writes.flatMap(({ at, values }) =>
    values.map((value, c) => ({ value, to: cell(context, at, width, c) })),
  );
  const { lines, values } = emit(
    cells.map(({ value }) => value),
    'vec4f',
    (node) => loads.get(node) ?? `vec4f(${context.layout.element(node.name)})`,
  );
  return [...lines, ...cells.map(({ to }, k) => `${to} = ${values[k]};`)];
}

function product(context: Context, { source, inputs, matrix, bias, accumulate, finish }: Product): string[] {
  const { at, channels, valueChannels } = context;
  const { width, reads } = finish;
  const sums = range(channels).map((c) => `sum${c}`);
  return forVectors(context, width, [
    ...sums.map((sum, c) => `var ${sum} = ${accumulate ? cell(context, reads[0].at, width, c) : 'vec4f(0)'};`),
    `for (var k = 0u; k < ${vectors(inputs)}u; k++) {`,
    `let at = ${at(matrix / 4)} + k * ${4 * vectors(width)}u + j;`,
    `let w = mat4x4f(${range(4)
      .map((k) => `packed[at + ${k * vectors(width)}u]`)
      .join(', ')});`,
    ...sums.map((sum, c) => `${sum} += w * ${cell(context, source, inputs, c, 'p', 'k')};`),
    '}',
    ...(bias === null ? [] : valueChannels.map((c) => `${sums[c]} += packed[${at(bias / 4)} + j];`)),
    ...elementwiseLines(context, finish, sums),
  ]);
}

const addToPartial = (offset: string, value: string): string =>
  `partials[partial + ${offset}] = select(partials[partial + ${offset}], vec4f(0), fresh) + ${value};`;

/** A thread sums a 4×4 block of aᵀ·z̄ over the tile's rows; the row of blocks after the last is the bias. */
function summedGradient(context: Context, { layer, source, adjoints }: WeightGradient): string[] {
  const { at, threads, channels, points, valueChannels } = context;
  const { inputs, outputs, weights, bias } = layer;
  return forItems((vectors(inputs) + 1) * vectors(outputs), threads, [
    `let i = item / ${vectors(outputs)}u;`,
    `let j = item % ${vectors(outputs)}u;`,
    `if (i < ${vectors(inputs)}u) {`,
    'var g = mat4x4f();',
    `for (var r = 0u; r < ${channels * points}u; r++) {`,
    `let a = ${cell(context, source, inputs, 0, 'r', 'i')};`,
    `let d = ${cell(context, adjoints, outputs, 0, 'r')};`,
    'g += mat4x4f(a.x * d, a.y * d, a.z * d, a.w * d);',
    '}',
    `let at = ${at(weights / 4)} + i * ${4 * vectors(outputs)}u + j;`,
    ...range(4).map((k) => addToPartial(`at + ${k * vectors(outputs)}u`, `g[${k}]`)),
    '} else {',
    'var g = vec4f(0);',
    `for (var p = 0u; p < ${points}u; p++) {`,
    ...valueChannels.map((c) => `g += ${cell(context, adjoints, outputs, c)};`),
    '}',
    addToPartial(`${at(bias / 4)} + j`, 'g'),
    '}',
  ]);
}

/** `lines` compute `g`, the entry of point `p` for the weight from input `i` to output `j`. */
function forJacobianEntries(
  { at, threads, points, jacobianColumns }: Context,
  { inputs, outputs, offset }: ZeroGradient['layer'],
  lines: string[],
): string[] {
  const size = (inputs + 1) * outputs;
  return forItems(points * size, threads, [
    `let p = item / ${size}u;`,
    `let i = item % ${size}u / ${outputs}u;`,
    `let j = item % ${outputs}u;`,
    ...lines,
    `jacobian[(row + p) * ${jacobianColumns}u + ${at(offset)} + item % ${size}u] = g;`,
  ]);
}

function jacobianRows(context: Context, { layer, source, adjoints }: WeightGradient): string[] {
  const a = (c: number): string => `${cell(context, source, layer.inputs, c, 'p', 'i / 4u')}[i % 4u]`;
  const d = (c: number): string => `${cell(context, adjoints, layer.outputs, c, 'p', 'j / 4u')}[j % 4u]`;
  return forJacobianEntries(context, layer, [
    `var g = ${context.valueChannels.map(d).join(' + ')};`,
    `if (i < ${layer.inputs}u) {`,
    `g = ${range(context.channels)
      .map((c) => `${a(c)} * ${d(c)}`)
      .join(' + ')};`,
    '}',
  ]);
}

function zeroGradient(context: Context, { layer }: ZeroGradient): string[] {
  if (context.jacobianColumns) return forJacobianEntries(context, layer, ['let g = 0.0;']);
  const length = (pad(layer.inputs) + 1) * vectors(layer.outputs);
  const clear = `partials[partial + ${context.at(layer.weights / 4)} + item] = vec4f(0);`;
  return ['if (fresh) {', ...forItems(length, context.threads, [clear]), '}'];
}

/** For the thread of one point, in a batch of `count`. */
function pointLines(context: Context, { reads, writes, assign, extraColumns }: PointStage, count: number): string[] {
  const { layout, jacobianColumns } = context;
  const loads = new Map(
    reads.flatMap(({ at, values }) =>
      values.flatMap((row, c) =>
        row.map(
          (value, j) => [value, `${cell(context, at, row.length, c, 'thread', `${j >> 2}u`)}[${j % 4}]`] as const,
        ),
      ),
    ),
  );
  const roots = [...writes.flatMap(({ values }) => values.flat()), ...extraColumns, ...Object.values(assign)];
  const { lines, values } = emit(roots, 'f32', (node) => loads.get(node) ?? layout.element(node.name, 'n'));
  const valueOf = (root: Expr | undefined): string => (root ? values[roots.indexOf(root)] : '0.0');
  const vectorOf = (row: Expr[], j: number): string =>
    `vec4f(${range(4)
      .map((k) => valueOf(row[4 * j + k]))
      .join(', ')})`;
  const stores = Object.entries(assign).map(([name, value]) => `${layout.element(name, 'n')} = ${valueOf(value)};`);
  return [
    `let inside = point + thread < ${count}u;`,
    `let n = min(point + thread, ${count - 1}u);`,
    ...lines,
    ...writes.flatMap(({ at, values }) =>
      values.flatMap((row, c) =>
        range(vectors(row.length)).map(
          (j) =>
            `${cell(context, at, row.length, c, 'thread', `${j}u`)} = select(vec4f(0), ${vectorOf(row, j)}, inside);`,
        ),
      ),
    ),
    ...extraColumns.map(
      (value, k) =>
        `jacobian[(row + thread) * ${jacobianColumns}u + ${jacobianColumns - extraColumns.length + k}u] = select(0.0, ${valueOf(value)}, inside);`,
    ),
    ...(stores.length > 0 ? ['if (inside) {', ...stores, '}'] : []),
  ];
}

function print(context: Context, instruction: Instruction, counts: number[]): string[] {
  switch (instruction.kind) {
    case 'perPoint':
      return instruction.stages.flatMap((stage, k) => [
        `if (stage == ${k}u && thread < ${context.points}u) {`,
        ...pointLines(context, stage, counts[k]),
        '}',
      ]);
    case 'product':
      return product(context, instruction);
    case 'elementwise':
      return forVectors(context, instruction.width, elementwiseLines(context, instruction));
    case 'weightGradient':
      return (context.jacobianColumns ? jacobianRows : summedGradient)(context, instruction);
    case 'zeroGradient':
      return zeroGradient(context, instruction);
  }
}

/** A layer's gradient and the product that carries its adjoints on read the same regions, and write apart. */
const needsBarrier = ({ kind }: Instruction, next?: Instruction): boolean =>
  kind !== 'weightGradient' || next?.kind !== 'product';

/**
 * The body of a function of (thread, stage, point, base, partial, fresh, row); see `compilePass` for their meaning.
 * `counts` has the number of points of each stage's batch.
 */
export function tileBody(target: TileTarget, program: TileProgram, counts: number[]): string {
  const { instructions } = program;
  return format(
    rolled(
      instructions.map((instruction, k) => (at) => [
        `// ${instruction.kind}`,
        ...print({ ...target, ...program, at }, instruction, counts),
        ...(needsBarrier(instruction, instructions[k + 1]) ? [BARRIER] : []),
      ]),
    ),
  );
}
