/** The most that one core can do in 128-bit WebAssembly: independent multiply-adds on registers, and nothing else. */
import { range } from 'd3-array';
import { assemble, get, i32, instantiate, load, repeat, set, store, WatModule } from '../src/engine/cpu/wat';

const [CHAINS, ROUNDS] = [12, 200_000];

export async function peakGigaflops(): Promise<number> {
  const module = new WatModule();
  const sums = range(CHAINS).map((k) => `v_${k}`);
  const name = module.define(
    'peak',
    [],
    [
      ...[...sums, 'v_a', 'v_b'].map((local, k) => set(local, load(i32(0), 4 * k))),
      // Without a fused instruction the product must involve the sum, or it would be computed only once.
      ...repeat(
        'round',
        ROUNDS,
        sums.map((sum) => set(sum, module.multiplyAdd(get(module.fused ? 'v_a' : sum), get('v_b'), get(sum)))),
      ),
      ...sums.map((sum, k) => store(i32(0), 4 * k, get(sum))),
    ],
  );
  const kernel = instantiate(await assemble(module.text('1')), new WebAssembly.Memory({ initial: 1 }))[name];
  const times = range(1000).map(() => {
    const start = performance.now();
    kernel();
    return performance.now() - start;
  });
  return (8 * CHAINS * ROUNDS) / Math.min(...times) / 1e6;
}
