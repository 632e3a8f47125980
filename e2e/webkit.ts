/** WebKitGTK on a virtual screen, through its own WebDriver. Debian has both, as webkit2gtk-driver and xvfb. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';

export const hasWebKit = ['WebKitWebDriver', 'Xvfb'].every((program) => !spawnSync(program, ['--help']).error);

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export interface WebKit {
  open(url: string): Promise<void>;
  /** The value of a JavaScript expression in the page. */
  evaluate(expression: string): Promise<unknown>;
  /** Clicks the button with this name. */
  press(name: string): Promise<void>;
  screenshot(): Promise<Buffer>;
}

export async function withWebKit(environment: object, use: (browser: WebKit) => Promise<void>): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'pinn-webkit-'));
  const screen = spawn('Xvfb', '-displayfd 1 -screen 0 1440x900x24 -nolisten tcp'.split(' '));
  const DISPLAY = `:${String(await once(screen.stdout, 'data')).trim()}`;
  const port = await freePort();
  const driver = spawn('WebKitWebDriver', [`--port=${port}`], {
    env: { PATH: process.env.PATH, HOME: home, DISPLAY, ...environment },
    stdio: 'ignore',
  });
  const send = async (method: string, path: string, body?: object) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}. ${value.message}`);
    return value;
  };
  let session = '';
  try {
    await expect(() => send('GET', '/status')).toPass({ timeout: 30_000 });
    session = `/session/${(await send('POST', '/session', { capabilities: {} })).sessionId}`;
    await use({
      open: (url) => send('POST', `${session}/url`, { url }),
      evaluate: (expression) => send('POST', `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
      async press(name) {
        const value = `//button[normalize-space()="${name}" or @aria-label="${name}"]`;
        const [id] = Object.values(await send('POST', `${session}/element`, { using: 'xpath', value }));
        await send('POST', `${session}/element/${id}/click`, {});
      },
      screenshot: async () => Buffer.from(await send('GET', `${session}/screenshot`), 'base64'),
    });
  } finally {
    if (session) await send('DELETE', session).catch(() => {});
    driver.kill();
    screen.kill();
    await once(screen, 'exit');
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}
