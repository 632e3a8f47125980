/**
 * Solves (A + D)x = b in float64, for a symmetric A and a diagonal D, by a blocked Cholesky factorisation A + D = UᵀU.
 * The upper triangle is stored as blocks[i][j][BLOCK][BLOCK], so nearly all the work is products of whole blocks.
 */
import type { YieldControl } from '../contract';
import { defineGemm } from './gemm';
import { assemble, instantiate, WatModule } from './wat';

const BLOCK = 24;
const AREA = BLOCK * BLOCK;

export interface Cholesky {
  /** False if A + D is not positive definite. A is row-major. */
  factor(a: Float32Array, diagonal: Float64Array, yieldControl?: YieldControl): Promise<boolean>;
  solve(b: ArrayLike<number>): Float64Array;
}

/** Replaces the block at `at` by the inverse of its own upper Cholesky factor. `u` is a block of scratch space. */
function invertFactor(memory: Float64Array, at: number, u: Float64Array): boolean {
  for (let i = 0; i < BLOCK; i++) {
    for (let j = i; j < BLOCK; j++) {
      let rest = memory[at + i * BLOCK + j];
      for (let k = 0; k < i; k++) rest -= u[k * BLOCK + i] * u[k * BLOCK + j];
      if (j === i && !(rest > 0)) return false;
      u[i * BLOCK + j] = j === i ? Math.sqrt(rest) : rest / u[i * BLOCK + i];
    }
  }
  memory.fill(0, at, at + AREA);
  for (let j = 0; j < BLOCK; j++) {
    for (let i = j; i >= 0; i--) {
      let rest = i === j ? 1 : 0;
      for (let k = i + 1; k <= j; k++) rest -= u[i * BLOCK + k] * memory[at + k * BLOCK + j];
      memory[at + i * BLOCK + j] = rest / u[i * BLOCK + i];
    }
  }
  return true;
}

export async function createCholesky(size: number): Promise<Cholesky> {
  const blocks = Math.ceil(size / BLOCK);
  const blockAt = (i: number, j: number): number => (i * blocks + j) * AREA;
  const spare = blockAt(blocks, 0);
  const wasm = new WebAssembly.Memory({ initial: Math.ceil((8 * (spare + AREA)) / 65_536) });
  const memory = new Float64Array(wasm.buffer);
  const module = new WatModule();
  const step = 2 * BLOCK;
  const shape = {
    rows: BLOCK,
    vectors: BLOCK / 2,
    depth: BLOCK,
    aRowStep: 2,
    aDepthStep: step,
    bRowStep: step,
    cRowStep: step,
  };
  const names = [undefined, 'sub' as const].map((update) => defineGemm(module, { ...shape, double: true, update }));
  const kernels = instantiate(await assemble(module.text('1')), wasm);
  // c = aᵀ·b and c −= aᵀ·b
  const [assign, subtract] = names.map(
    (name) => (a: number, b: number, c: number) => kernels[name](8 * a, 8 * b, 8 * c),
  );
  const scratch = new Float64Array(AREA);

  /** Rows past `size` are those of the identity. */
  function load(a: Float32Array, diagonal: Float64Array): void {
    for (let i = 0; i < blocks * BLOCK; i++) {
      const top = Math.floor(i / BLOCK);
      for (let column = top; column < blocks; column++) {
        const row = blockAt(top, column) + (i % BLOCK) * BLOCK;
        for (let k = 0, j = column * BLOCK; k < BLOCK; k++, j++)
          memory[row + k] = i < size && j < size ? a[i * size + j] : 0;
      }
      memory[blockAt(top, top) + (i % BLOCK) * (BLOCK + 1)] += i < size ? diagonal[i] : 1;
    }
  }

  /** y's part `to` += sign · (block (i, j), or its transpose) · x's part `from`. */
  function addProduct(i: number, j: number, transposed: boolean, sign: number, x: Float64Array, y: Float64Array): void {
    const [from, to] = transposed ? [i * BLOCK, j * BLOCK] : [j * BLOCK, i * BLOCK];
    const [rowStep, columnStep] = transposed ? [1, BLOCK] : [BLOCK, 1];
    const at = blockAt(i, j);
    for (let row = 0; row < BLOCK; row++) {
      let total = 0;
      for (let k = 0; k < BLOCK; k++) total += memory[at + row * rowStep + k * columnStep] * x[from + k];
      y[to + row] += sign * total;
    }
  }

  return {
    async factor(a, diagonal, yieldControl) {
      load(a, diagonal);
      for (let k = 0; k < blocks; k++) {
        await yieldControl?.();
        if (!invertFactor(memory, blockAt(k, k), scratch)) return false;
        for (let j = k + 1; j < blocks; j++) {
          assign(blockAt(k, k), blockAt(k, j), spare);
          memory.copyWithin(blockAt(k, j), spare, spare + AREA);
        }
        for (let i = k + 1; i < blocks; i++) {
          for (let j = i; j < blocks; j++) subtract(blockAt(k, i), blockAt(k, j), blockAt(i, j));
        }
      }
      return true;
    },
    solve(b) {
      const [rest, y, x] = [0, 1, 2].map(() => new Float64Array(blocks * BLOCK));
      rest.set(b);
      for (let k = 0; k < blocks; k++) {
        addProduct(k, k, true, 1, rest, y);
        for (let j = k + 1; j < blocks; j++) addProduct(k, j, true, -1, y, rest);
      }
      for (let k = blocks - 1; k >= 0; k--) {
        for (let j = k + 1; j < blocks; j++) addProduct(k, j, false, -1, x, y);
        addProduct(k, k, false, 1, y, x);
      }
      return x.slice(0, size);
    },
  };
}
