/**
 * Takes one tile of points through a network and back, in one workgroup. The layout is described in ../tiles.ts; here
 * offsets count vectors of four neurons.
 *
 * A thread owns one vector of one point in every channel, so the activation's jet is applied in registers as the
 * product ends. Neighbouring threads own neighbouring vectors: each load is either coalesced (weights, stores) or a
 * broadcast (the other factor), and feeds a 4×4 block of multiply-adds. Layers meet in the workgroup's own slice of
 * `scratch`, which puts no limit on the width.
 */
import { range } from 'd3-array';
import type { Expr } from '../../expr/graph';
import type { Network } from '../contract';
import { adjoint, kept, output, preactivation } from '../jet';
import { type PackedLayer, type Packing, pad, type TiledBatch } from '../tiles';
import { emit, forItems, format, type Layout } from './wgsl';

export interface TileSource {
  layout: Layout;
  network: Network;
  packing: Packing;
  threads: number;
  /** Where the weight gradient goes: nowhere, into the workgroup's lane, or into a row of J for each point. */
  gradient: { kind: 'none' | 'summed' } | { kind: 'perPoint'; columns: number };
}

/** A layer's offsets as WGSL expressions, so that the equal hidden layers can share one loop. */
type Place = Record<'weights' | 'bias' | 'transposed' | 'parameters' | 'a' | 'z' | 'dz' | 'da', string>;

const BARRIER = 'storageBarrier();';
const vectors = (neurons: number): number => pad(neurons) / 4;
const columnsOf = (start: string, step: number): string =>
  `mat4x4f(${range(4)
    .map((k) => `packed[${start} + ${k * step}u]`)
    .join(', ')})`;

/**
 * The body of a function of (thread, batch, point, base, lane, fresh, row); see `compilePass` for their meaning.
 * `batches` have the same jet, so they share all but the code for single points, and `batch` indexes them.
 */
export function tileBody({ layout, network, packing, threads, gradient }: TileSource, batches: TiledBatch[]): string {
  const [{ jet, points, activations, adjoints }] = batches;
  const { depth } = network;
  const channels = range(jet.channels);

  const scalar = ({ name }: Expr): string => `vec4f(${layout.element(name)})`;

  /** The vector `j` of point `p` in a channel of the region at `start`. */
  const cell = (start: string, neurons: number, channel: number, p: string, j: string): string =>
    `scratch[${start} + (${channel * points}u + ${p}) * ${vectors(neurons)}u + ${j}]`;

  /** Sums `sum<c>` = (rows of `source`)·(matrix), then runs `finish`. */
  function product(source: string, from: number, matrix: string, to: number, finish: string[]): string[] {
    return [
      ...forItems(points * vectors(to), threads, [
        `let p = item / ${vectors(to)}u;`,
        `let j = item % ${vectors(to)}u;`,
        ...channels.map((c) => `var sum${c} = vec4f(0);`),
        `for (var k = 0u; k < ${vectors(from)}u; k++) {`,
        `let at = ${matrix} + k * ${4 * vectors(to)}u + j;`,
        `let w = ${columnsOf('at', vectors(to))};`,
        ...channels.map((c) => `sum${c} += w * ${cell(source, from, c, 'p', 'k')};`),
        '}',
        ...finish,
      ]),
      BARRIER,
    ];
  }

  function forward({ inputs, outputs }: PackedLayer, at: Place, hidden: boolean): string[] {
    const z = channels.map(preactivation);
    const { lines, values } = emit(hidden ? jet.forward : z, 'vec4f', (node) =>
      z.includes(node) ? `sum${z.indexOf(node)}` : scalar(node),
    );
    return product(at.a, inputs, at.weights, outputs, [
      ...jet.biased.map((c) => `sum${c} += packed[${at.bias} + j];`),
      ...lines,
      ...values.map((value, k) => `${cell(at.z, outputs, k, 'p', 'j')} = ${value};`),
    ]);
  }

  /** A thread sums a 4×4 block of aᵀ·z̄ over the tile's rows; the row of blocks after the last is the bias. */
  function summedGradient({ inputs, outputs }: PackedLayer, at: Place): string[] {
    const addTo = (offset: string, value: string): string =>
      `lanes[lane + ${offset}] = select(lanes[lane + ${offset}], vec4f(0), fresh) + ${value};`;
    return forItems((vectors(inputs) + 1) * vectors(outputs), threads, [
      `let i = item / ${vectors(outputs)}u;`,
      `let j = item % ${vectors(outputs)}u;`,
      `if (i < ${vectors(inputs)}u) {`,
      'var g = mat4x4f();',
      `for (var r = 0u; r < ${jet.channels * points}u; r++) {`,
      `let a = ${cell(at.a, inputs, 0, 'r', 'i')};`,
      `let d = ${cell(at.dz, outputs, 0, 'r', 'j')};`,
      'g += mat4x4f(a.x * d, a.y * d, a.z * d, a.w * d);',
      '}',
      `let at = ${at.weights} + i * ${4 * vectors(outputs)}u + j;`,
      ...range(4).map((k) => addTo(`at + ${k * vectors(outputs)}u`, `g[${k}]`)),
      '} else {',
      'var g = vec4f(0);',
      `for (var p = 0u; p < ${points}u; p++) {`,
      ...jet.biased.map((c) => `g += ${cell(at.dz, outputs, c, 'p', 'j')};`),
      '}',
      addTo(`${at.bias} + j`, 'g'),
      '}',
    ]);
  }

  function jacobianRows({ inputs, outputs }: PackedLayer, at: Place, columns: number): string[] {
    const size = (inputs + 1) * outputs;
    const d = (c: number): string => `${cell(at.dz, outputs, c, 'p', 'j / 4u')}[j % 4u]`;
    return forItems(points * size, threads, [
      `let p = item / ${size}u;`,
      `let i = item % ${size}u / ${outputs}u;`,
      `let j = item % ${outputs}u;`,
      `var g = ${jet.biased.map(d).join(' + ')};`,
      `if (i < ${inputs}u) {`,
      `g = ${channels.map((c) => `${cell(at.a, inputs, c, 'p', 'i / 4u')}[i % 4u] * ${d(c)}`).join(' + ')};`,
      '}',
      `jacobian[(row + p) * ${columns}u + ${at.parameters} + item % ${size}u] = g;`,
    ]);
  }

  function backward(layer: PackedLayer, at: Place, first: boolean): string[] {
    const weights =
      gradient.kind === 'perPoint' ? jacobianRows(layer, at, gradient.columns) : summedGradient(layer, at);
    if (first) return [...weights, BARRIER];
    const reads = new Map([
      ...jet.forward.map((_, k): [Expr, string] => [kept(k), cell(at.a, layer.inputs, k, 'p', 'j')]),
      ...channels.map((c): [Expr, string] => [adjoint(c), `sum${c}`]),
    ]);
    const { lines, values } = emit(jet.backward, 'vec4f', (node) => reads.get(node) ?? scalar(node));
    const stores = values.map((value, c) => `${cell(at.da, layer.inputs, c, 'p', 'j')} = ${value};`);
    return [...weights, ...product(at.dz, layer.outputs, at.transposed, layer.inputs, [...lines, ...stores])];
  }

  /** The thread of a point writes cells[channel][column] to the region at `start`, as zero past the batch's end. */
  function pointLines(
    count: number,
    cells: Expr[][],
    start: number,
    assign: TiledBatch['assign'],
    extra: Expr[],
  ): string[] {
    const outputs = new Map(
      channels.flatMap((c) =>
        range(network.outputs).map((j): [Expr, string] => [
          output(c, j),
          `${cell(`base + ${activations[depth + 1] / 4}u`, network.outputs, c, 'thread', `${j >> 2}u`)}[${j % 4}]`,
        ]),
      ),
    );
    const roots = [...cells.flat(), ...extra, ...Object.values(assign)];
    const { lines, values } = emit(roots, 'f32', (node) => outputs.get(node) ?? layout.element(node.name, 'n'));
    const valueOf = (root: Expr | undefined): string => (root ? values[roots.indexOf(root)] : '0.0');
    const columns = gradient.kind === 'perPoint' ? gradient.columns : 0;
    const stores = Object.entries(assign).map(([name, value]) => `${layout.element(name, 'n')} = ${valueOf(value)};`);
    return [
      `let inside = point + thread < ${count}u;`,
      `let n = min(point + thread, ${count - 1}u);`,
      ...lines,
      ...cells.flatMap((row, c) =>
        range(vectors(row.length)).map((j) => {
          const value = `vec4f(${range(4)
            .map((k) => valueOf(row[4 * j + k]))
            .join(', ')})`;
          return `${cell(`base + ${start / 4}u`, row.length, c, 'thread', `${j}u`)} = select(vec4f(0), ${value}, inside);`;
        }),
      ),
      ...extra.map(
        (value, k) =>
          `jacobian[(row + thread) * ${columns}u + ${columns - extra.length + k}u] = select(0.0, ${valueOf(value)}, inside);`,
      ),
      ...(stores.length > 0 ? ['if (inside) {', ...stores, '}'] : []),
    ];
  }

  const pointStage = (linesOf: (batch: TiledBatch) => string[]): string[] => [
    ...batches.flatMap((batch, b) => [`if (batch == ${b}u && thread < ${points}u) {`, ...linesOf(batch), '}']),
    BARRIER,
  ];

  /** Layer number `l`, or with `step` the hidden layer that many after it. */
  function placeOf(l: number, step?: string): Place {
    const linear = (offset: (l: number) => number, unit = 4): string =>
      `${offset(l) / unit}u${step ? ` + ${step} * ${(offset(l + 1) - offset(l)) / unit}u` : ''}`;
    const turn = (k: number): string =>
      step ? `select(${adjoints[k] / 4}u, ${adjoints[k + 1] / 4}u, ${step} % 2u == 1u)` : `${adjoints[k] / 4}u`;
    return {
      weights: linear((k) => packing.layers[k].weights),
      bias: linear((k) => packing.layers[k].bias),
      transposed: linear((k) => packing.layers[k].transposed),
      parameters: linear((k) => packing.layers[k].offset, 1),
      a: `base + ${linear((k) => activations[k])}`,
      z: `base + ${linear((k) => activations[k + 1])}`,
      dz: `base + ${turn(l)}`,
      da: `base + ${turn(Math.max(l - 1, 0))}`,
    };
  }

  const [first, hidden, last] = [0, 1, depth].map((l) => packing.layers[l]);
  const hiddenLayers = (order: string, body: (at: Place) => string[]): string[] => {
    if (depth < 3) return depth === 2 ? body(placeOf(1)) : [];
    return [`for (var h = 0u; h < ${depth - 1}u; h++) {`, `let l = ${order};`, ...body(placeOf(1, 'l')), '}'];
  };
  const goesBack = gradient.kind !== 'none';
  return format(
    '// Inputs',
    pointStage(({ count, seeds }) => pointLines(count, seeds, activations[0], {}, [])),
    '// Forward',
    forward(first, placeOf(0), true),
    hiddenLayers('h', (at) => forward(hidden, at, true)),
    forward(last, placeOf(depth), false),
    '// Results',
    pointStage(({ count, outputAdjoints, assign, extraColumns = [] }) =>
      pointLines(count, goesBack ? outputAdjoints : [], adjoints[depth], assign, extraColumns),
    ),
    goesBack
      ? [
          '// Backward',
          ...backward(last, placeOf(depth), false),
          ...hiddenLayers(`${depth - 2}u - h`, (at) => backward(hidden, at, false)),
          ...backward(first, placeOf(0), true),
        ]
      : [],
  );
}
