/** Runs the built binary in a folder of its own, so `npm run build` comes first. */
import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, onTestFinished } from 'vitest';

const BINARY = resolve('dist/node/cli.js');
export const SMALL = '--depth 2 --width 7 --points 37 --condition-points 9';
export const folder = mkdtempSync(join(tmpdir(), 'pinn-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

const options = { cwd: folder, env: { ...process.env, XDG_CACHE_HOME: join(folder, 'cache') } };
const argv = (line) => [BINARY, ...line.split(' ')];
export const cli = (line) => spawnSync(process.execPath, argv(line), { ...options, encoding: 'utf8', timeout: 60_000 });
export const write = (name, text) => writeFileSync(join(folder, name), text);
export const read = (name) => readFileSync(join(folder, name), 'utf8');
export const saved = (name) => JSON.parse(read(name));

/** As on a nearly full disk: no file grows beyond `blocks` of 512 bytes. `line` goes through a shell. */
export const cliWithRoom = (blocks, line) =>
  spawnSync('sh', ['-c', `ulimit -f ${blocks}; exec "$0" "$1" ${line}`, process.execPath, BINARY], {
    ...options,
    encoding: 'utf8',
  });

export function start(line, nodeFlags = []) {
  const child = spawn(process.execPath, [...nodeFlags, ...argv(line)], options);
  onTestFinished(() => child.kill('SIGKILL'));
  return child;
}

export function run(line) {
  const { status, stdout, stderr } = cli(`run ${line} --json`);
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/^\{.*\}\n$/);
  return { ...JSON.parse(stdout), stderr };
}

export function expectRefusal(line, cause) {
  const { status, stdout, stderr } = cli(line);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(/^error: .*\n(\(Did you mean.*\n)?$/);
  expect(stderr).toContain(cause);
}
