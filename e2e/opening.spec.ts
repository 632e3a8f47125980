import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import sirv from 'sirv';
import { expect, test } from './playground';

test('opens on Burgers and trains, plain beside PW, all on one screen', async ({ app, page }) => {
  await page.goto('');
  await expect(app.status).toContainText(/iterations\/s|finished/);
  await expect(app.iteration).not.toHaveText('0');
  await expect(app.card('Equation')).toContainText('Burgers');
  await expect(app.runNames()).toHaveText(['PINN', 'PINN + PW']);
  await expect.poll(app.traceNames).toEqual(['A: PINN', 'B: PINN + PW', 'A: PINN', 'B: PINN + PW']);

  const fields = ['Prediction', 'Error', 'Point weights'].flatMap((name) => [
    app.field(name, 'A'),
    app.field(name, 'B'),
  ]);
  const controls = ['Depth', 'Width', 'Points', 'Rate', 'Seed', 'Level e', 'Strength q'].map(app.box);
  const others = [
    app.card('Equation').locator('.katex-html').first(),
    app.button('Step'),
    app.button('Adam'),
    page.locator('.curves .chart'),
  ];
  for (const part of [...fields, ...controls, ...others]) await expect(part).toBeInViewport({ ratio: 0.99 });
  await expect(page.getByRole('link', { name: 'Benchmark' })).toHaveAttribute('href', 'bench.html');
});

test('the first paint needs under 200 kB of gzipped script', async ({ app, page }) => {
  const html = readFileSync('dist/page/index.html', 'utf8');
  const scripts = [...html.matchAll(/"\.\/(assets\/[^"]+\.js)"/g)].map(([, path]) => path);
  const bytes = scripts.reduce((sum, path) => sum + gzipSync(readFileSync(`dist/page/${path}`)).length, 0);
  expect(bytes).toBeLessThan(200_000);

  // With every other script held back, the page is still drawn.
  await page.route('**/*.js', (route) =>
    scripts.some((path) => route.request().url().endsWith(path)) ? route.continue() : undefined,
  );
  await page.goto('?paused', { waitUntil: 'commit' });
  await expect(app.card('Equation')).toContainText('Burgers');
  await expect(app.box('Width')).toBeVisible();
});

test('works from a sub-path of a static host that sets no isolation headers', async ({ app, page }) => {
  const files = sirv('dist/page');
  const server = createServer((request, response) => {
    if (!request.url?.startsWith('/course/week-3/')) return response.writeHead(404).end();
    request.url = request.url.slice('/course/week-3'.length);
    return files(request, response);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const missing: string[] = [];
  page.context().on('response', (response) => response.status() >= 400 && missing.push(response.url()));
  try {
    await app.seeItLearn({}, `http://127.0.0.1:${(server.address() as AddressInfo).port}/course/week-3/`);
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
    await expect(page.locator('.curves .scatterlayer path').first()).toBeVisible();
    await expect(page.locator('.equation .katex').first()).toBeVisible();
    expect(missing).toEqual([]);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});

test('without WebGPU, trains on the CPU and says why', async ({ app, page }) => {
  await app.seeItLearn({ engine: 'webgpu' });
  await expect(app.status).toContainText('Adam on CPU');
  await expect(page.getByTestId('engine').locator('p')).toContainText('WebGPU');
});
