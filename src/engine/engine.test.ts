/** The contract, on every engine. */
import { beforeAll, describe, expect, it } from 'vitest';
import { testEngine } from '../../test/engines';
import { expectClose } from '../../test/runs';
import { evaluate } from '../expr/evaluate';
import { abs, add, apply, mul, variable } from '../expr/graph';
import { OPERATIONS } from '../expr/operations';
import { ENGINES, HALT } from './contract';

const [x, y] = ['x', 'y'].map(variable);
const wave = (length, phase = 0) => Float32Array.from({ length }, (_, i) => Math.sin(1.7 * i + phase));

describe.each(ENGINES)('the %s engine', (name) => {
  let engine;
  beforeAll(async () => {
    engine = await testEngine(name);
  });

  async function run(ops, inputs, outputs, times = 1) {
    const lengths = Object.fromEntries(Object.entries(inputs).map(([key, values]) => [key, values.length]));
    const executable = await engine.build({ buffers: { [HALT]: 1, ...outputs, ...lengths }, programs: { main: ops } });
    for (const [key, values] of Object.entries(inputs)) executable.write(key, values);
    await executable.run(['main'], times);
    const results = await executable.read(Object.keys(outputs));
    executable.dispose();
    return results;
  }

  it('computes every operation to float32 accuracy', async () => {
    const count = 4999;
    const [xs, ys] = [wave(count).map((v) => 30 * v ** 3), wave(count, 1).map((v) => 2.5 + v)];
    const argumentsOf = {
      log: [abs(x)],
      sqrt: [abs(x)],
      pow: [abs(x), y],
      tan: [mul(0.04, x)],
      select: [apply('atMost', x, 0), x, y],
    };
    const exprs = Object.entries(OPERATIONS).map(([op, { length }]) =>
      apply(op, ...(argumentsOf[op] ?? [x, y].slice(0, length))),
    );
    const assign = Object.fromEntries(Object.keys(OPERATIONS).map((op, k) => [op, exprs[k]]));
    const outputs = Object.fromEntries(Object.keys(assign).map((op) => [op, count]));
    xs[0] = 1;
    const results = await run([{ kind: 'map', count, assign }], { x: xs, y: ys }, outputs);
    const expected = evaluate(
      exprs,
      new Map([
        [x, xs],
        [y, ys],
      ]),
      count,
    );
    Object.keys(assign).forEach((op, k) => expectClose(results[k], expected[k], 1e-5, op));
  });

  it('saturates tanh, and tells finite from not', async () => {
    const assign = { a: apply('tanh', x), b: apply('finite', y) };
    const inputs = { x: [-1e30, -100, 100, 1e30], y: [NaN, Infinity, -Infinity, 3e38] };
    const [a, b] = await run([{ kind: 'map', count: 4, assign }], inputs, { a: 4, b: 4 });
    expectClose(a, [-1, -1, 1, 1], 1e-6);
    expect([...b]).toEqual([0, 0, 0, 1]);
  });

  it('reduces a ragged length, to many totals at once', async () => {
    const values = wave(1001).map((v) => v - 2);
    const sums = Object.fromEntries(Array.from({ length: 17 }, (_, k) => [`sum${k}`, add(x, k)]));
    const ops = [
      { kind: 'reduce', how: 'max', count: 1001, assign: { largest: x } },
      { kind: 'reduce', how: 'sum', count: 1001, assign: sums },
    ];
    const outputs = Object.fromEntries(['largest', ...Object.keys(sums)].map((key) => [key, 1]));
    const results = await run(ops, { x: values }, outputs);
    const total = values.reduce((a, b) => a + b);
    expectClose(
      results.map(([value]) => value),
      [Math.max(...values), ...Object.keys(sums).map((_, k) => total + 1001 * k)],
    );
  });

  it('multiplies matrices that are offset and transposed', async () => {
    const [a, b] = [wave(2 + 5 * 3), wave(7 * 5, 1)];
    const product = {
      a: { buffer: 'a', offset: 2, rows: 5, columns: 3, transposed: true },
      b: { buffer: 'b', offset: 0, rows: 7, columns: 5, transposed: true },
      c: { buffer: 'c', offset: 1, rows: 3, columns: 7 },
    };
    const [c] = await run([{ kind: 'products', products: [product] }], { a, b }, { c: 23 });
    const entry = (i, j) => [0, 1, 2, 3, 4].reduce((sum, k) => sum + a[2 + 3 * k + i] * b[5 * j + k], 0);
    expectClose(c, [0, ...Array.from({ length: 21 }, (_, n) => entry(Math.floor(n / 7), n % 7)), 0], 1e-6);
  });

  it('indexes rows by a counter, and freezes at the iteration that halts', async () => {
    const row = variable('row');
    const ops = [
      { kind: 'fetch', table: 'source', row: 'row', buffers: ['x'] },
      { kind: 'record', table: 'log', row: 'row', buffers: ['row', 'x'] },
      { kind: 'map', count: 1, assign: { row: add(row, 1), [HALT]: apply('atMost', 2, row) } },
    ];
    const [log, [rows]] = await run(
      ops,
      { source: [10, 11, 20, 21, 30, 31, 40, 41], x: [0, 0] },
      { log: 12, row: 1 },
      9,
    );
    expect([...log]).toEqual([0, 10, 11, 1, 20, 21, 2, 30, 31, 0, 0, 0]);
    expect(rows).toBe(3);
  });
});
