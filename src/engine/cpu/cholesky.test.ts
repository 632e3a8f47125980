import { Matrix, solve } from 'ml-matrix';
import { expect, it } from 'vitest';
import { expectClose } from '../../../test/runs';
import { randomStream } from '../../problem/random';
import { createCholesky } from './cholesky';

it.each([1, 23, 24, 77])('solves a system of size %i as LU does, in float64', async (size) => {
  const { normal } = randomStream(size, 'matrix');
  const j = Matrix.random(size, size, { random: normal });
  const a = Float32Array.from(j.transpose().mmul(j).to1DArray());
  const [diagonal, b] = [new Float64Array(size).fill(0.01), Array.from({ length: size }, normal)];
  const cholesky = await createCholesky(size);
  expect(await cholesky.factor(a, diagonal)).toBe(true);
  const expected = solve(Matrix.from1DArray(size, size, a).add(Matrix.diag([...diagonal])), Matrix.columnVector(b));
  expectClose(cholesky.solve(b), expected.to1DArray(), 1e-10);
});

it('reports a matrix that is not positive definite', async () => {
  expect(await (await createCholesky(2)).factor(Float32Array.of(1, 2, 2, 1), new Float64Array(2))).toBe(false);
});
