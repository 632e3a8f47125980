import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { softwareAdapterEnvironment } from './test/chromium.js';

// The test processes inherit this when they start, which is when the library path is read.
Object.assign(process.env, softwareAdapterEnvironment());
// The tests' kernels are many and run briefly, so lavapipe would spend longer optimising them than running them.
if (!process.env.THOROUGH) process.env.GALLIVM_PERF ??= 'nopt';

/** The oracle takes as long as all other files together, so it must not start last. */
class OracleFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return files.toSorted((a, b) => Number(b.moduleId.includes('oracle')) - Number(a.moduleId.includes('oracle')));
  }
}

export default defineConfig({
  test: {
    maxWorkers: 2,
    sequence: { sequencer: OracleFirst },
    include: ['{src,test}/**/*.test.ts'],
    testTimeout: process.env.THOROUGH ? 0 : 240_000,
    hookTimeout: 120_000,
    setupFiles: ['test/setup.ts'],
  },
});
