/**
 * SOAP (arXiv:2409.11321): Adam in the eigenbases of running averages of G·Gᵀ and Gᵀ·G, for each layer's gradient G
 * with the bias as one more row. The host renews the bases. The first iteration only measures, as there is none yet.
 */
import { EigenvalueDecomposition, Matrix as Dense } from 'ml-matrix';
import type { Matrix, Op, Products } from '../../engine/contract';
import { Cursor } from '../../engine/memory';
import type { Layer } from '../../engine/network';
import { type Expr, max, mul, square } from '../../expr/graph';
import { type Declarations, map } from '../declarations';
import { adam, adamDirection, Average, moveAlong } from './adam';
import { type UpdateRule, gradientOf, nextMultiple, type Parameters } from './optimizer';

const [BETA_1, BETA_2] = [0.95, 0.99];
const RENEWAL_PERIOD = 10;

/** As columns, by ascending eigenvalue, so that each second moment stays with the direction that it measured. */
function eigenvectors(symmetric: Float32Array, size: number): number[] {
  const matrix = Dense.from1DArray(size, size, symmetric);
  return new EigenvalueDecomposition(matrix, { assumeSymmetric: true }).eigenvectorMatrix.to1DArray();
}

/** A layer's weights with the bias as one more row, in any buffer laid out like the network's. */
const layerMatrix = (buffer: string, { inputs, outputs, offset }: Layer): Matrix => ({
  buffer,
  offset,
  rows: inputs + 1,
  columns: outputs,
});
const transposed = (matrix: Matrix): Matrix => ({ ...matrix, transposed: true });
const products = (list: Products['products']): Op => ({ kind: 'products', products: list });

export function soap(declarations: Declarations, parameters: Parameters): UpdateRule {
  const { name, layers } = parameters;
  if (layers.length === 0) return adam(declarations, parameters);
  const length = declarations.lengths[name];
  const squares = new Cursor();
  const squareOf = (size: number): Omit<Matrix, 'buffer'> => ({
    offset: squares.take(size ** 2),
    rows: size,
    columns: size,
  });
  const sides = layers.map(({ inputs, outputs }) => ({ left: squareOf(inputs + 1), right: squareOf(outputs) }));

  const g = gradientOf(declarations, name);
  const first = new Average(declarations, `${name}.m`, length, BETA_1);
  const second = new Average(declarations, `${name}.v`, length, BETA_2);
  const covariance = new Average(declarations, `${name}.covariance`, squares.end, BETA_2);
  const bases = declarations.persistent(`${name}.bases`, squares.end);
  const ready = declarations.persistent(`${name}.ready`);
  const outer = declarations.buffer(`${name}.outer`, squares.end);
  const [halfG, halfM, rotatedG, rotatedM] = ['halfG', 'halfM', 'rotatedG', 'rotatedM'].map((part) =>
    declarations.buffer(`${name}.${part}`, length),
  );

  const eachLayer = (
    make: (of: (x: Expr) => Matrix, left: (x: Expr) => Matrix, right: (x: Expr) => Matrix) => Products['products'],
  ): Op =>
    products(
      layers.flatMap((layer, l) =>
        make(
          (x) => layerMatrix(x.name, layer),
          (x) => ({ ...sides[l].left, buffer: x.name }),
          (x) => ({ ...sides[l].right, buffer: x.name }),
        ),
      ),
    );
  const v = second.with(square(rotatedG));
  const measure = [
    map(1, first.count(ready), second.count(ready)),
    map(length, [first.value, mul(ready, first.with(g))]),
    eachLayer((of, left, right) => [
      { a: of(g), b: transposed(of(g)), c: left(outer) },
      { a: transposed(of(g)), b: of(g), c: right(outer) },
      { a: transposed(left(bases)), b: of(g), c: of(halfG) },
      { a: transposed(left(bases)), b: of(first.value), c: of(halfM) },
    ]),
    eachLayer((of, _, right) => [
      { a: of(halfG), b: right(bases), c: of(rotatedG) },
      { a: of(halfM), b: right(bases), c: of(rotatedM) },
    ]),
    map(squares.end, [covariance.value, covariance.with(outer)]),
    // Until the bases exist they are zero, and so is this direction; the floors only keep it from being 0/0.
    map(
      length,
      [second.value, v],
      [rotatedM, adamDirection(rotatedM, v, max(first.share, 1e-9), max(second.share, 1e-9))],
    ),
    eachLayer((of, left) => [{ a: left(bases), b: of(rotatedM), c: of(halfM) }]),
    eachLayer((of, _, right) => [{ a: of(halfM), b: transposed(right(bases)), c: of(rotatedM) }]),
  ];

  return {
    step: (rate) => [...measure, moveAlong(declarations, name, rate, rotatedM)],
    host: {
      next: (iteration) => (iteration === 0 ? 1 : nextMultiple(iteration, RENEWAL_PERIOD)),
      async run(executable, _, yieldControl) {
        const [values] = await executable.read([covariance.value.name]);
        if (values.every((value) => value === 0)) return;
        for (const { offset, rows } of sides.flatMap(({ left, right }) => [left, right])) {
          values.set(eigenvectors(values.subarray(offset, offset + rows ** 2), rows), offset);
          if (rows > 64) await yieldControl?.();
        }
        executable.write(bases.name, values);
        executable.write(ready.name, [1]);
      },
    },
  };
}
