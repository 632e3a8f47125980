import { expect, test, vi } from 'vitest';
import { isSameFile } from './files';

vi.mock('node:fs', () => ({
  statSync: (path, { bigint }) => ({ dev: 1, ino: (bigint ? BigInt : Number)(2n ** 60n + BigInt(path.length)) }),
}));

test('files whose numbers differ only beyond 53 bits are not the same', () => {
  expect([isSameFile('a', 'b'), isSameFile('a', 'bb')]).toEqual([true, false]);
});
