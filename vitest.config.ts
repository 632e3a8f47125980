import { defineConfig } from 'vitest/config';
import { softwareAdapterEnvironment } from './test/chromium.js';

// The test processes inherit this when they start, which is when the library path is read.
Object.assign(process.env, softwareAdapterEnvironment());

export default defineConfig({
  test: {
    maxWorkers: 2,
    include: ['src/**/*.test.ts'],
    testTimeout: process.env.THOROUGH ? 0 : 240_000,
    hookTimeout: 120_000,
    setupFiles: ['test/setup.ts'],
  },
});
