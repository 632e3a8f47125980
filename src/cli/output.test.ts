import { once } from 'node:events';
import { chmodSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { cli, cliWithRoom, expectRefusal, folder, read, run, saved, SMALL, start, write } from '../../test/cli';

const SWEEP = `sweep poisson ${SMALL} --steps 3 --vary rate=0.01,0.02 --threads 1`;
const listing = () => readdirSync(folder, { recursive: true }).sort();

/** Stops the command just before it replaces a file for the nth time, and resolves to the function that lets it end. */
async function heldAtSave(n, line) {
  write(
    'hold.cjs',
    `const fs = require('node:fs');
     const { mkdirSync } = fs;
     let saves = 0;
     fs.mkdirSync = (path, ...rest) => {
       if (path.endsWith('.lock') && ++saves === ${n}) fs.writeSync(1, 'held'), fs.readSync(0, Buffer.alloc(1));
       return mkdirSync(path, ...rest);
     };`,
  );
  const child = start(line, ['--require', './hold.cjs']);
  const ending = Promise.all([once(child, 'exit'), text(child.stderr)]);
  await once(child.stdout, 'data');
  return async () => {
    child.stdin.end('\n');
    const [[status], stderr] = await ending;
    return { status, stderr };
  };
}

describe('on a nearly full disk', () => {
  run(`heat ${SMALL} --steps 4 --out full.json`);
  cli(`${SWEEP} --seeds 1 --out full-sweep.json`);
  mkdirSync(join(folder, 'model'));
  for (const name of ['full.py', 'full.csv', 'model/model.json', 'model/weights.bin']) write(name, 'old');
  write('points.csv', `t,x,y\n${'0.5,0.5,0.5\n'.repeat(100)}`);
  const contents = () => listing().flatMap((name) => (statSync(join(folder, name)).isFile() ? [name, read(name)] : []));

  test.each([
    [4, 'run full.json --steps 6 --out full.json'],
    [1, 'sweep full-sweep.json --seeds 2 --out full-sweep.json'],
    [0, 'sweep full-sweep.json --csv full.csv'],
    [4, 'export full.json --pytorch full.py'],
    [1, 'export full.json --tfjs model'],
    [12, 'export full.json --tfjs model --pytorch full.py'],
  ])('with %i blocks, %s fails and changes no file', (blocks, line) => {
    const before = contents();
    const { status, stderr } = cliWithRoom(blocks, line);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/error: \S+ cannot be written: file too large/)]);
    expect(contents()).toEqual(before);
  });

  test.each(['predict full.json points.csv', 'run full.json --json', 'sweep full-sweep.json'])(
    '%s fails if its output is cut short',
    (line) => {
      write('output.txt', ' '.repeat(500));
      const { status, stderr } = cliWithRoom(1, `${line} >> output.txt`);
      expect([status, stderr]).toEqual([1, expect.stringContaining('error: The output cannot be written')]);
    },
  );
});

describe('what is replaced', () => {
  test('is kept, unless it is the run that goes on', () => {
    run(`heat ${SMALL} --steps 2 --out again.json`);
    run('again.json --steps 4 --out again.json');
    const first = read('again.json');
    expect(run(`heat ${SMALL} --steps 1 --out again.json`).stderr).toContain('kept as again.json.~1~');
    run('again.json.~1~ --steps 5 --out again.json');
    expect(read('again.json.~1~')).toBe(first);
    expect(listing().filter((name) => name.includes('again'))).toHaveLength(3);
    expect(['again.json.~2~', 'again.json'].map((name) => saved(name).checkpoint.iteration)).toEqual([1, 5]);
  });

  test('keeps its permissions and its links', () => {
    write('edited.py', 'my changes');
    chmodSync(join(folder, 'edited.py'), 0o600);
    symlinkSync('edited.py', join(folder, 'link.py'));
    cli('export full.json --pytorch link.py');
    expect([read('edited.py.~1~'), read('edited.py')]).toEqual(['my changes', expect.stringContaining('torch')]);
    expect(['edited.py', 'edited.py.~1~'].map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual([
      0o600, 0o600,
    ]);
    expect(lstatSync(join(folder, 'link.py')).isSymbolicLink()).toBe(true);
  });

  test('is never a sweep', () => expectRefusal('run heat --out full-sweep.json', 'holds a sweep'));
});

describe('two commands with one file', () => {
  test('both runs are saved, and the one that lost the name fails', async () => {
    const finish = await heldAtSave(1, `run heat ${SMALL} --steps 2 --seed 1 --out both.json`);
    run(`heat ${SMALL} --steps 2 --seed 2 --out both.json`);
    expect(await finish()).toEqual({ status: 1, stderr: expect.stringContaining('saves to both.2.json') });
    expect(['both.json', 'both.2.json'].map((name) => saved(name).recipe.settings.seed)).toEqual([2, 1]);
  });

  test('two sweeps join their runs', async () => {
    const finish = await heldAtSave(2, `${SWEEP} --seeds 1 --out joined.json`);
    expect(cli(`${SWEEP} --seeds 3 --out joined.json`).status).toBe(0);
    expect((await finish()).status).toBe(0);
    expect(saved('joined.json').runs).toHaveLength(6);
  });

  test('a short sweep leaves the runs of a longer one in the cache', async () => {
    await heldAtSave(3, `${SWEEP} --seeds 50 --seed 7`);
    expect(cli(`${SWEEP} --seeds 1 --seed 7`).status).toBe(0);
    expect(cli(`${SWEEP} --seeds 2 --seed 7`).stderr).toMatch(/Already finished: [2-4] of 4/);
  });

  test('the lock of a killed command holds nobody back', () => {
    mkdirSync(join(folder, '.locked.json.lock'));
    run(`heat ${SMALL} --steps 1 --out locked.json`);
    expect(listing().filter((name) => name.includes('locked'))).toEqual(['locked.json']);
  });
});

test('a Ctrl-C that arrives twice still saves the run', async () => {
  write('echo.cjs', `process.once('SIGINT', () => process.nextTick(() => process.kill(process.pid, 'SIGINT')));`);
  const child = start(`run poisson ${SMALL} --seconds 60 --out twice.json`, ['--require', './echo.cjs']);
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([130, null]);
  expect(saved('twice.json').checkpoint.stop).toBeNull();
});
