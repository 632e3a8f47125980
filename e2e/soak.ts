/** Thirty minutes and 200 resets over both engines, after which nothing has grown: ONLY=soak npx playwright test */
import { findChromium } from '../test/chromium.js';
import { expect, test } from './playground';

const MINUTES = Number(process.env.MINUTES ?? 30);
const RESETS = 200;
/** The settings repeat after this many resets, so every sample is taken in the same state. */
const CYCLE = 20;

test.use({
  launchOptions: {
    executablePath: findChromium(),
    args: ['--enable-unsafe-webgpu', '--enable-blink-features=ForceEagerMeasureMemory'],
  },
});

test('memory, GPU buffers and workers stay flat', async ({ app, page }) => {
  test.setTimeout(0);
  await app.open({ '2.method': 'ga-pinn+pw', steps: 3000, paused: 1 });
  const worker = await app.worker();
  await worker.evaluate(() => {
    const live = new Set<GPUBuffer>();
    const [{ createBuffer }, { destroy }] = [GPUDevice.prototype, GPUBuffer.prototype];
    GPUDevice.prototype.createBuffer = function (descriptor) {
      const buffer = createBuffer.call(this, descriptor);
      live.add(buffer);
      return buffer;
    };
    GPUBuffer.prototype.destroy = function () {
      live.delete(this);
      return destroy.call(this);
    };
    Object.assign(self, { live });
  });
  const devtools = await page.context().newCDPSession(page);
  async function sample() {
    await devtools.send('HeapProfiler.collectGarbage');
    const { bytes } = (await page.evaluate('performance.measureUserAgentSpecificMemory()')) as { bytes: number };
    const { nodes, jsEventListeners: listeners } = await devtools.send('Memory.getDOMCounters');
    return {
      megabytes: Math.round(bytes / 1e5) / 10,
      nodes,
      listeners,
      buffers: await worker.evaluate<number>('live.size'),
      workers: page.workers().length,
    };
  }

  const samples = [];
  const start = Date.now();
  await app.press('Play');
  for (let reset = 1; reset <= RESETS; reset++) {
    if (reset % CYCLE === 1) await app.choice('Engine').selectOption('cpu');
    else if (reset % CYCLE === CYCLE - 2) await app.choice('Engine').selectOption('webgpu');
    else if (reset % 2) await app.type('Width', String(5 + (reset % CYCLE)));
    else await app.press('Reset');
    await page.waitForTimeout(Math.max(300, start + (reset * MINUTES * 60_000) / RESETS - Date.now()));
    await expect.poll(app.iterationNow, { timeout: 120_000 }).toBeGreaterThan(0);
    if (reset % CYCLE > 0) continue;
    await app.press('Pause');
    await app.settled('paused');
    samples.push(await sample());
    console.log(reset, JSON.stringify(samples.at(-1)));
    await app.press('Play');
  }

  // The first two cycles fill the caches of compiled code.
  const [, warm, ...later] = samples;
  await expect(app.alert).toHaveCount(0);
  expect(warm.buffers).toBeGreaterThan(0);
  for (const { megabytes, nodes, buffers, workers } of later) {
    expect(megabytes).toBeLessThan(1.15 * warm.megabytes);
    expect(nodes).toBeLessThan(1.15 * warm.nodes);
    expect(buffers).toBeLessThanOrEqual(warm.buffers + 1); // a read may be in flight
    expect(workers).toBe(warm.workers);
  }
});
