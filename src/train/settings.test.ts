import { expect, test } from 'vitest';
import { effectiveKey } from '../sweep/sweep';
import { DEFAULTS } from './settings';

test("a new setting leaves a stored sweep's identity alone while it has its default", () => {
  expect(effectiveKey(DEFAULTS)).toBe(
    'pinn 0 4 20 tanh true 2048 128 latin-hypercube 0 256 adam 0.001 1 5000 1 pw both 0.0005 0.001 10 none 0 1 2 20 0.001 none 0 none 5000 none none false none',
  );
  expect(effectiveKey({ ...DEFAULTS, architecture: 'gated' })).not.toBe(effectiveKey(DEFAULTS));
});
