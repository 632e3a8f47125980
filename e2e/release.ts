/** Installs the package outside the checkout, both ways, from the last commit: ONLY=release npx playwright test */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from './playground';

const output = (command: string, args: string[], cwd = '.') =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

const SOURCES = {
  'npm pack': (folder: string) => [
    join(folder, output('npm', ['pack', '--pack-destination', folder]).trim().split('\n').at(-1)!),
  ],
  'a git URL': () => ['--allow-git=root', `git+${pathToFileURL('.')}`],
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installed from ${name}, it serves the page and trains`, async ({ app }) => {
    test.setTimeout(900_000);
    const folder = mkdtempSync(join(tmpdir(), 'pinn-release-'));
    writeFileSync(join(folder, 'package.json'), '{}');
    output('npm', ['install', ...source(folder)], folder);
    const binary = join(folder, 'node_modules/.bin/pinn-playground');
    const server = spawn(binary, ['--port', '0'], { cwd: folder });
    try {
      const [url] = /http:\S+/.exec(String(await once(server.stdout, 'data')))!;
      await app.seeItLearn({}, url);
      expect(JSON.parse(output(binary, 'run logistic --steps 30 --json'.split(' '), folder)).nrmse).toBeLessThan(0.01);
      expect(output(binary, 'sweep heat --steps 5 --seeds 2 --out sweep.json'.split(' '), folder)).toMatch(
        /pinn\+data +2/,
      );
    } finally {
      server.kill();
      rmSync(folder, { recursive: true });
    }
  });
}
