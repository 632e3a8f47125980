import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test as base, expect as baseExpect } from '@playwright/test';
import sirv from 'sirv';
import { tiny, tinySweep } from './playground';
import { hasWebKit, withWebKit } from './webkit';

// WebKit draws in software here, and its workers' messages wait for the page meanwhile.
const expect = baseExpect.configure({ timeout: 90_000 });

const test = base.extend<{ ownHost: string; plainHost: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  ownHost: async ({}, use) => {
    const server = spawn(process.execPath, ['dist/node/cli.js', '--port', '0']);
    await use(/http:\S+/.exec(String(await once(server.stdout, 'data')))![0]);
    server.kill();
  },
  plainHost: async ({ baseURL }, use) => {
    const server = createServer(sirv('dist/page')).listen(0, new URL(baseURL!).hostname);
    await once(server, 'listening');
    await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    server.closeAllConnections();
    server.close();
  },
});

test.slow();
test.skip(!hasWebKit, 'WebKit is not tested without WebKitWebDriver and Xvfb: apt install webkit2gtk-driver xvfb');

for (const [name, isolated, shared] of [
  ['on an isolated page with shared memory', true, true],
  ['on an isolated page without shared memory', true, false],
  ['on a host with no isolation headers', false, false],
] as const) {
  test(`WebKit trains and sweeps ${name}`, ({ baseURL, ownHost, plainHost }) =>
    withWebKit(shared ? { JSC_useSharedArrayBuffer: '1' } : {}, async (browser) => {
      // Both servers that isolate the page are tried: the command line's, and Vite's.
      const host = shared ? ownHost : isolated ? baseURL : plainHost;
      const textOf = async (css: string) =>
        String(await browser.evaluate(`document.querySelector(${JSON.stringify(css)})?.textContent`));
      const shows = (css: string, text: string) => expect.poll(() => textOf(css)).toContain(text);
      const errorOf = async (run: string) =>
        Number((await textOf(`.run-head[aria-label="Run ${run}"] dl > div:nth-child(2) dd`)).replace('−', '-'));

      await browser.open(`${host}?${tiny({ engine: 'auto', '2.method': 'ga-pinn+pw', paused: 1 })}`);
      expect(await browser.evaluate('[crossOriginIsolated, "SharedArrayBuffer" in self]')).toEqual([isolated, shared]);
      await shows('.status', 'paused');
      await expect.poll(() => errorOf('B')).toBeGreaterThan(0);
      const before = [await errorOf('A'), await errorOf('B')];
      await browser.press('Play');
      await shows('.status', 'finished');
      expect(await errorOf('A')).toBeLessThan(0.8 * before[0]);
      expect(await errorOf('B')).toBeLessThan(0.8 * before[1]);
      await expect.poll(() => browser.evaluate('!!document.querySelector(".curves .scatterlayer path")')).toBe(true);
      await test.info().attach('trained', { body: await browser.screenshot(), contentType: 'image/png' });

      await browser.open(`${host}${tinySweep('vary=optimizer=adam,soap,gauss-newton&seeds=1', { steps: 20 })}`);
      await shows('.sweep-progress', '0 of 3 runs');
      await browser.press('Run');
      await shows('.sweep-progress', '3 of 3 runs, finished');
      expect(await textOf('.sweep table')).toMatch(/(\d\.\d\de−\d.*){6}/);
    }));
}
