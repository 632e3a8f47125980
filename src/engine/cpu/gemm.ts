/** The one matrix product of the CPU engine: layers, their gradients, JᵀJ and the optimisers' products all use it. */
import { range } from 'd3-array';
import { advance, get, load, plus, repeat, set, splat, store, vector, type WatModule } from './wat';

/**
 * c[m][n] = Σₖ a(m, k)·b[k][n]. The rows of b and c are whole vectors; a is read a float at a time, so it can be
 * transposed by swapping its steps.
 */
export interface Gemm {
  rows: number;
  vectors: number;
  depth: number;
  aRowStep: number;
  aDepthStep: number;
  bRowStep: number;
  cRowStep: number;
  /** Adds the product to c, or subtracts it, instead of replacing c. */
  update?: 'add' | 'sub';
  /** In float64, two to a vector. Steps still count units of four bytes. */
  double?: boolean;
}

/**
 * Rows × vectors of c that are summed in registers at once. V8 issues all of a step's loads before its arithmetic, so
 * sums and operands must fit x86's 15 free registers together: larger blocks, or unrolling, spill and halve the speed.
 */
function blockOf(vectors: number): [rows: number, vectors: number] {
  if (vectors === 1) return [6, 1];
  return vectors % 2 ? [3, 3] : [4, 2];
}

/** Returns the name of a function of the pointers a, b and c. */
export function defineGemm(module: WatModule, gemm: Gemm): string {
  const { rows, vectors, depth, aRowStep, aDepthStep, bRowStep, cRowStep, update, double } = gemm;
  const shape = double ? 'f64x2' : 'f32x4';

  function block(height: number, breadth: number): string[] {
    const cells = range(height).flatMap((m) => range(breadth).map((n) => ({ m, n, sum: `v_c${m}_${n}` })));
    const step = [
      ...range(breadth).map((n) => set(`v_b${n}`, load(get('bk'), 4 * n))),
      ...cells.flatMap(({ m, n, sum }) => [
        ...(n === 0 ? [set('v_a', splat(get('ak'), m * aRowStep, double ? 64 : 32))] : []),
        set(sum, module.multiplyAdd(get('v_a'), get(`v_b${n}`), get(sum), shape)),
      ]),
    ];
    return [
      ...cells.map(({ sum }) => set(sum, vector(0))),
      set('ak', get('am')),
      set('bk', get('b')),
      ...repeat('k', depth, [...step, advance('ak', aDepthStep), advance('bk', bRowStep)]),
      ...cells.map(({ m, n, sum }) => {
        const offset = m * cRowStep + 4 * n;
        return store(
          get('cm'),
          offset,
          update ? `(${shape}.${update} ${load(get('cm'), offset)} ${get(sum)})` : get(sum),
        );
      }),
      advance('am', height * aRowStep),
      advance('cm', height * cRowStep),
    ];
  }

  /** Covers `count` vectors' worth of columns. A panel of b stays in the first-level cache while a streams past. */
  function panels(count: number): string[] {
    if (count === 0) return [];
    const [height, breadth] = blockOf(count);
    const panel = [
      set('am', get('a')),
      set('cm', get('c')),
      ...repeat('m', Math.floor(rows / height), block(height, breadth)),
      ...(rows % height ? block(rows % height, breadth) : []),
      set('b', plus(get('b'), 4 * breadth)),
      set('c', plus(get('c'), 4 * breadth)),
    ];
    return breadth === 2 ? repeat('n', count / 2, panel) : [...panel, ...panels(count - breadth)];
  }

  const name = `gemm_${rows}x${4 * vectors}x${depth}`;
  return module.once(JSON.stringify(gemm), () => module.define(name, ['a', 'b', 'c'], panels(vectors)));
}
