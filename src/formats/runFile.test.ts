import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createCpuEngine } from '../engine/cpu/engine';
import { InputError } from '../problem/problem';
import { prepare } from '../train/setup';
import { Trainer } from '../train/trainer';
import { readRunFile, writeRunFile } from './runFile';

const text = readFileSync('test/released/0.1.0/run.json', 'utf8');
const sample = readRunFile(text);

function edited(edit) {
  const json = JSON.parse(text);
  edit(json);
  return JSON.stringify(json);
}

test('a file of version 1 goes on as its config does from the start', async () => {
  const engine = createCpuEngine();
  const resumed = await Trainer.create(engine, prepare(sample.config), { from: sample.checkpoint });
  const afresh = await Trainer.create(engine, prepare(sample.config));
  expect(resumed.iteration).toBe(10);
  const rest = (await resumed.advance(10)).series.loss;
  const whole = (await afresh.advance(20)).series.loss;
  expect(rest.length).toBe(10);
  [...sample.curves.loss.values, ...rest].forEach((loss, row) => expect(loss / whole[row]).toBeCloseTo(1, 3));
});

test('buffers keep every bit, curves every value, and samples their gaps', () => {
  const data = {
    points: { count: 2, coordinates: [Float64Array.of(0.1, 1 / 3)] },
    values: [Float64Array.of(NaN, 1e-300), Float64Array.of(Math.PI, NaN)],
  };
  const finite = fc
    .float32Array({ noNaN: true, noDefaultInfinity: true })
    .map((values) => Float64Array.from(values, (value) => value + 0));
  fc.assert(
    fc.property(fc.uint32Array({ maxLength: 5000, size: 'max' }), finite, (bits, values) => {
      const buffers = { part: new Float32Array(bits.buffer).subarray(1) };
      const iteration = Float64Array.from(values.keys());
      const curves = { loss: { iteration, seconds: iteration.map((n) => n / 7), values } };
      const run = { ...sample, config: { ...sample.config, data, reference: data }, curves };
      const read = readRunFile(writeRunFile({ ...run, checkpoint: { ...run.checkpoint, buffers } }));
      expect(new Uint32Array(read.checkpoint.buffers.part.buffer)).toEqual(bits.slice(1));
      expect([read.config, read.curves]).toEqual([run.config, curves]);
    }),
    { numRuns: 20 },
  );
});

test('an editor may reformat the file', () => {
  expect(readRunFile(`\uFEFF${JSON.stringify(JSON.parse(text), null, 2).replaceAll('\n', '\r\n')}\r\n`)).toEqual(
    sample,
  );
});

test.each([
  ['empty', ' \n', /is empty/],
  ['cut short', text.slice(0, text.length / 2), /cut short/],
  ['a table', 'x,u\n0,1\n', /not a saved run/],
  ['other JSON', '{"name": "x"}', /not a saved run/],
  ['newer', edited((json) => (json.version = 3)), /version 3, from a newer release/],
  ['without a checkpoint', edited((json) => delete json.checkpoint), /Checkpoint is missing/],
  ['out of range', edited((json) => (json.recipe.settings.width = 0)), /"width" must be/],
  ['changed in size in mid-run', edited((json) => (json.recipe.changes[0].setting = 'depth')), /cannot change/],
  ['ragged', edited((json) => json.curves.loss.values.pop()), /Curves, loss: its parts do not fit/],
  [
    'one character off',
    text.replace(/("float32": ?")(.)/, (_, key, first) => key + (first === 'A' ? 'B' : 'A')),
    /checksum/,
  ],
])('a file that is %s is refused with the cause', (_, damaged, cause) => {
  expect(() => readRunFile(damaged)).toThrow(InputError);
  expect(() => readRunFile(damaged)).toThrow(cause);
});
