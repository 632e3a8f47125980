import { afterEach, expect, test, vi } from 'vitest';
import { expectRelative, setupOf, train } from '../../../test/runs';
import { createCpuEngine } from './engine';
import { Heap } from './heap';

/** As iOS does, which reserves all of a shared memory's maximum at once. */
function refuseSharedMemoryAbove(mebibytes) {
  const { Memory } = WebAssembly;
  vi.spyOn(WebAssembly, 'Memory').mockImplementation(function (type) {
    if (type.shared && type.maximum > 16 * mebibytes) throw new RangeError('Out of memory');
    return new Memory(type);
  });
}

afterEach(() => vi.restoreAllMocks());

const idleThreads = { count: 2, spawn: () => ({ postMessage() {}, terminate() {} }) };

test.each([
  [600, '2 threads'],
  [0, 'one thread'],
])('where shared memory ends at %i MiB, the engine trains on %s', async (mebibytes, threads) => {
  const setup = setupOf('burgers');
  const expected = await train(createCpuEngine(), setup, 3);
  refuseSharedMemoryAbove(mebibytes);
  const engine = createCpuEngine({ threads: idleThreads });
  expect(engine.detail).toContain(threads);
  expectRelative((await train(engine, setup, 3)).weights.generator, expected.weights.generator, 0);
});

test('a run that does not fit is refused with the size that was granted', () => {
  refuseSharedMemoryAbove(600);
  expect(() => new Heap(true).allocate(2 ** 27 + 1)).toThrow(/more than the 512 MiB/);
});
