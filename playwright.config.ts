import { defineConfig } from '@playwright/test';
import { findChromium } from './test/chromium.js';

const port = Number(process.env.PAGE_PORT ?? 4273);

/** Tests the production build, which `npm run build` leaves in dist/page. */
export default defineConfig({
  testDir: 'e2e',
  testMatch: process.env.ONLY ? `${process.env.ONLY}.ts` : '*.spec.ts',
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: process.env.ONLY ? 1 : 2,
  reporter: 'list',
  forbidOnly: Boolean(process.env.CI),
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: findChromium(), args: ['--disable-gpu'] },
  },
  webServer: {
    command: `npx vite preview --host 127.0.0.1 --port ${port} --strictPort`,
    port,
    // Killed outright, Vite leaves a lock behind that refuses the next run.
    gracefulShutdown: { signal: 'SIGTERM', timeout: 5000 },
  },
});
