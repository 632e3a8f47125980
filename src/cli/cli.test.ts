import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { cli, expectRefusal, folder, read, run, saved, SMALL, start, write } from '../../test/cli';
import { withOptimizer, presetSettings } from '../experiment/presets';
import { BUILTIN_PROBLEMS } from '../problem/builtin';
import { SETTING_NAMES } from '../train/settings';
import { flagOf } from './options';

write('decay.pde', '\ufeffdomain t in [0, 1]\r\nunknown u\r\nfind k = 1\r\nequation u_t = −k*u\r\nat t = 0: u = 1\r\n');
write(
  'decay.csv',
  `U;T\n${[0.25, 0.5, 0.75, 1].map((t) => `${Math.exp(-2 * t)};${t}\n`.replaceAll('.', ',')).join('')}`,
);
write('truth.csv', `t,u\n${[0.1, 0.4, 0.9].map((t) => `${t},${Math.exp(-2 * t)}\n`).join('')}`);
write('broken.pde', 'domain x in [0, 1]\nunknown u\nequation u_x = 2x');
write('cut.json', '{"format": "pinn-playground run", "vers');

test('the help lists a flag for every setting', () => {
  const { stdout } = cli('run --help');
  for (const name of SETTING_NAMES) expect(stdout).toContain(`  ${flagOf(name)} `);
});

describe('run', () => {
  test('reports each field, and the same numbers on any number of threads', () => {
    const [one, two] = [1, 2].map((threads) =>
      run(`schrodinger ${SMALL} --method pinn+pw --seed 3 --steps 5 --threads ${threads}`),
    );
    expect(one).toMatchObject({ method: 'pinn+pw', seed: 3, iterations: 5, stop: 'steps', found: {} });
    expect(Object.keys(one.nrmseByField)).toEqual(['u', 'v', 'h']);
    expect(one.stderr).toContain('100%');
    expect(one.loss * one.nrmse * one.seconds).toBeGreaterThan(0);
    expect([two.loss, two.nrmse]).toEqual([one.loss, one.nrmse]);
  });

  test("finds a constant from a user's samples, and predicts from the saved run", () => {
    const result = run(
      `decay.pde ${SMALL} --data decay.csv --reference truth.csv --optimizer adam --rate 0.02 --steps 2000 --out decay.json`,
    );
    expect(result.method).toBe('pinn+data');
    expect(result.found.k).toBeCloseTo(2, 1);
    expect(result.nrmse).toBeLessThan(0.02);

    write('times.csv', 'note,T\na,0.4\nb,7\n');
    const { stdout, stderr } = cli('predict decay.json times.csv');
    const [header, first, second] = stdout.split('\n').map((line) => line.split(','));
    expect([header, first[0], second[0]]).toEqual([['t', 'u'], '0.4', '7']);
    expect(Number(first[1])).toBeCloseTo(Math.exp(-0.8), 1);
    expect(stderr).toContain('1 of 2 points');
  });

  test('takes the columns that the user names, counts the gaps, and keeps no path', () => {
    write('logger.csv', 'Signal (V),Time (s)\n0.6,0.25\n,0.5\n0.1,1\n');
    const line = `decay.pde ${SMALL} --steps 1 --data ${join(folder, 'logger.csv')}`;
    expectRefusal(
      `run ${line}`,
      '1 "Signal (V)", 2 "Time (s)". Choose which column is which. For example: --data-columns t=',
    );
    expectRefusal(`run ${line} --data-columns x=1`, 'NAME is one of t, u');
    expect(run(`${line} --data-columns t=Time,u=1 --out logger.json`).stderr).toContain(
      'Skipped 1 row without a value: line 3.',
    );
    expect(saved('logger.json').recipe.data).toEqual({
      file: 'logger.csv',
      coordinates: [[0.25, 1]],
      values: [[0.6, 0.1]],
    });
    expect(cli('predict logger.json logger.csv --columns t=2').stdout).toMatch(/^t,u\n0.25,.*\n0.5,.*\n1,/);
  });

  test('says why there is no error to show', () => {
    const result = run(`burgers ${SMALL} --constants nu=0 --steps 1`);
    expect(result).toMatchObject({ nrmse: null, stderr: expect.stringContaining('warning: The Cole–Hopf reference') });
  });

  test('a budget alone lifts the other, and a rate overrides that of the optimiser', () => {
    expect(
      run(`heat ${SMALL} --seconds 0.1 --stop-loss none --optimizer sgd --rate 1e-4 --no-scaling --out budget.json`)
        .stop,
    ).toBe('seconds');
    const { decay } = withOptimizer(presetSettings(BUILTIN_PROBLEMS.heat, 'quick'), 'sgd');
    expect(saved('budget.json').recipe.settings).toMatchObject({
      steps: 5_000_000,
      stopLoss: null,
      rate: 1e-4,
      decay,
      scaling: false,
    });
  });

  test('a run that diverges is saved, and fails', () => {
    const { status, stdout, stderr } = cli(
      `run helmholtz ${SMALL} --optimizer sgd --rate 10 --no-scaling --out diverged.json --json`,
    );
    expect([status, JSON.parse(stdout).stop, saved('diverged.json').checkpoint.stop.reason]).toEqual([
      1,
      'diverged',
      'diverged',
    ]);
    expect(stderr).toContain('error: ');
  });
});

describe('a saved run', () => {
  test.each(['--method ga-pinn+pw --optimizer soap --resample-every 10', '--optimizer gauss-newton'])(
    'resumes exactly: %s',
    (flags) => {
      const whole = run(`burgers ${SMALL} ${flags} --steps 31 --out whole.json`);
      run(`burgers ${SMALL} ${flags} --steps 13 --out part.json`);
      expect(run('part.json --steps 31 --out part.json')).toMatchObject({
        iterations: 31,
        loss: whole.loss,
        nrmse: whole.nrmse,
      });
      expect(saved('part.json').curves.loss.values).toEqual(saved('whole.json').curves.loss.values);
    },
  );

  test('stores a live setting as a change, and refuses any other', () => {
    run(`heat ${SMALL} --steps 4 --out live.json`);
    run('live.json --steps 6 --rate 0.0123 --width 7 --out live.json');
    expect(saved('live.json').recipe.changes).toContainEqual({ iteration: 4, setting: 'rate', value: 0.0123 });
    expectRefusal('run live.json --width 8', 'The saved run has --width 7');
  });

  test.each(['SIGKILL', 'SIGINT'])('stays whole if %s comes while it is being replaced', async (signal) => {
    run(`heat ${SMALL} --steps 4 --out kept.json`);
    write(
      'interrupt.cjs',
      `const fs = require('node:fs');
       const { writeSync } = fs;
       fs.writeSync = (file, text, offset, ...rest) => {
         if (offset > 0 || !String(text).startsWith('{"format"')) return writeSync(file, text, offset, ...rest);
         const written = writeSync(file, text.slice(0, 100));
         process.kill(process.pid, '${signal}');
         return written;
       };`,
    );
    await once(start('run kept.json --steps 9 --out kept.json', ['--require', './interrupt.cjs']), 'exit');
    expect(saved('kept.json').checkpoint.iteration).toBe(signal === 'SIGKILL' ? 4 : 9);
  });

  test('loses its old errors with its old reference', () => {
    run(`decay.pde ${SMALL} --data decay.csv --reference truth.csv --steps 3 --out scored.json`);
    write('other.csv', 't,u\n0.3,5');
    const marks = (reference) =>
      run(`scored.json --reference ${reference} --steps 4 --out rescored.json`) &&
      saved('rescored.json').curves.nrmse.iteration;
    expect([marks('truth.csv'), marks('other.csv')]).toEqual([[0, 1, 2, 3, 4], [4]]);
  });

  test('is named when it is refused', () => {
    run(`heat ${SMALL} --steps 0 --out named.json`);
    write('wide.json', read('named.json').replace('"width":7', '"width":8'));
    write('typo.json', read('named.json').replace('unknown u', 'unknown w'));
    write('place.csv', 't,x,y\n0,0,0');
    for (const file of ['wide.json', 'typo.json'])
      for (const line of [`run ${file}`, `predict ${file} place.csv`, `export ${file} --pytorch named.py`])
        expectRefusal(line, `error: ${file}: `);
  });

  test('exports to PyTorch and TensorFlow.js', () => {
    run(`heat ${SMALL} --steps 0 --out exported.json`);
    expect(cli('export exported.json --pytorch heat.py --tfjs models/heat').status).toBe(0);
    expect(readFileSync(join(folder, 'heat.py'), 'utf8')).toContain('def equation(t, x, y):');
    expect(saved('models/heat/model.json').userDefinedMetadata.unknowns).toEqual(['u']);
    expectRefusal('export exported.json --pytorch exported.json', 'it is an input');
  });

  test('is written on Ctrl-C', async () => {
    const before = readdirSync(folder);
    const child = start(`run poisson ${SMALL} --seconds 60 --out interrupted.json`);
    await once(child.stderr, 'data');
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([130, null]);
    const steps = saved('interrupted.json').checkpoint.iteration + 3;
    expect(run(`interrupted.json --steps ${steps}`).loss).toBe(run(`poisson ${SMALL} --steps ${steps}`).loss);
    expect(readdirSync(folder).filter((name) => !before.includes(name))).toEqual(['interrupted.json']);
  });
});

test.each([
  ['train heat', 'no command "train"'],
  ['--port http', '--port'],
  ['run burger', 'neither a file nor a built-in problem'],
  ['run broken.pde', 'broken.pde: Line 3, column 17'],
  ['run cut.json', 'cut.json: The run file is cut short'],
  ['run heat --widht 3', 'Did you mean --width'],
  ['run heat --width 0', '"width" must be a whole number'],
  ['run heat --constants nu=1', 'no constant "nu"'],
  ['run heat --data decay.csv', 'decay.csv: Line 1: the header has no column x or y'],
  ['run heat --out missing/run.json', 'missing/run.json cannot be written'],
  ['run decay.pde --data decay.csv --out ./decay.csv', 'it is an input'],
  ['predict missing.json decay.csv', 'missing.json cannot be read: no such file'],
])('%s gets one message', expectRefusal);

test('the page is served on loopback, cross-origin isolated', async () => {
  const [line] = await once(start('--port 0').stdout, 'data');
  const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(line);
  const page = await fetch(url);
  expect(await page.text()).toContain('<script type="module"');
  expect(page.headers.get('cross-origin-opener-policy')).toBe('same-origin');
  expect(page.headers.get('cross-origin-embedder-policy')).toBe('require-corp');
  // Sent as they stand, since fetch would tidy them.
  for (const path of [
    '/..%2fnode%2fcli.js',
    '/../node/cli.js',
    '/assets/../../../package.json',
    '/%2e%2e/node/cli.js',
    '/..\\node\\cli.js',
    '/%00',
    '/%',
  ]) {
    const socket = connect(Number(port), '127.0.0.1');
    socket.write(`GET ${path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n`);
    expect(await text(socket), path).toMatch(/^HTTP\/1.1 404/);
  }
  expectRefusal(`--port ${port}`, 'address already in use');
});

test.each(['--optimizer adam --steps 12', '--optimizer gauss-newton --steps 3'])(
  'any number of threads gives the same numbers with %s',
  (flags) => {
    const [one, ...more] = [1, 2, 5].map((threads) => {
      run(
        `burgers --method pinn+pw --depth 3 --width 17 --points 3001 ${flags} --threads ${threads} --out threads.json`,
      );
      return saved('threads.json').checkpoint.buffers;
    });
    expect(Object.keys(one)).toContain('G');
    expect(more).toEqual([one, one]);
  },
);

test('--engine webgpu trains through Dawn, to the numbers of the CPU engine', () => {
  const [cpu, webgpu] = ['cpu', 'webgpu'].map((engine) =>
    run(`poisson --preset paper ${SMALL} --steps 3 --engine ${engine}`),
  );
  expect(webgpu.nrmse / cpu.nrmse).toBeCloseTo(1, 3);
});

test("lessons checks each claim of a lecturer's file, and fails if one does not hold", () => {
  const lesson = readFileSync('test/released/0.1.0/lesson.yaml', 'utf8');
  write('lesson.yaml', lesson.replace('B.low < B.high', 'B.low > B.high'));
  const { status, stdout } = cli('lessons lesson.yaml --seeds 2');
  expect(stdout).toMatch(/holds +2 of 2 +try.A.nrmse[^]*FAILS +0 of 2 +B.low[^]*1 of 2 claims hold/);
  expect(status).toBe(1);
});

test('a flag that other settings leave without effect gets a warning', () => {
  const { stderr } = run(`poisson ${SMALL} --steps 1 --method pinn+data --label-points 0.5,0.5 --labels 50`);
  expect(stderr).toContain('--labels has no effect with this problem, its data and the other settings');
});
