/** What released versions wrote, and what they computed from it. These files are never made again. */
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createCpuEngine } from '../src/engine/cpu/engine';
import { readLesson } from '../src/lessons/lesson';
import { readLink } from '../src/formats/link';
import { cellsOf, configOf } from '../src/sweep/sweep';
import { readSweepFile } from '../src/sweep/sweepFile';
import { runTrial } from './sweeps';
import { cli, run, write } from './cli';

const FOLDER = resolve('test/released/0.1.0');
const read = (name) => readFileSync(`${FOLDER}/${name}`, 'utf8');
const engine = createCpuEngine();

/** SOAP and Gauss–Newton magnify rounding, which depends on the processor and on the order of a kernel's sums. */
const toleranceOf = (optimizer) => (['soap', 'gauss-newton'].includes(optimizer) ? 1e-2 : 1e-4);

function expectSame(actual, expected, tolerance) {
  expect(actual).toHaveLength(expected.length);
  const miss = Math.hypot(...expected.map((value, k) => value - actual[k]));
  expect(miss).toBeLessThanOrEqual(tolerance * Math.hypot(...expected));
}

describe('a run file', () => {
  test.each(Object.entries(JSON.parse(read('runs.expected.json'))))('%s predicts and resumes alike', (name, kept) => {
    write('points.csv', kept.points);
    const predicted = (file) =>
      cli(`predict ${file} points.csv`)
        .stdout.trim()
        .split('\n')
        .slice(1)
        .flatMap((row) => row.split(',').slice(-kept.predicted[0].length).map(Number));
    const file = `${FOLDER}/runs/${name}.json`;
    expectSame(predicted(file), kept.predicted.flat(), 1e-6);
    const { optimizer, loss } = run(`${file} --steps ${kept.resumed.steps} --threads 1 --out ${name}.json`);
    expectSame(predicted(`${name}.json`), kept.resumed.predicted.flat(), toleranceOf(optimizer));
    expectSame([loss], [kept.resumed.loss], toleranceOf(optimizer));
  });
});

test.each(JSON.parse(read('links.json')))('a link trains $results.0.optimizer alike', async ({ link, results }) => {
  const { configs } = readLink(link);
  expect(configs).toHaveLength(results.length);
  for (const [k, { method, optimizer, loss, nrmse }] of results.entries()) {
    const outcome = await runTrial(engine, configs[k]);
    expect(outcome).toMatchObject({ method, optimizer });
    expectSame([outcome.loss, outcome.nrmse], [loss, nrmse], toleranceOf(optimizer));
  }
});

test.each(readdirSync(`${FOLDER}/sweeps`))('the sweep %s keeps its runs, which train alike', async (name) => {
  const text = read(`sweeps/${name}`);
  const { sweep, finished } = readSweepFile(text);
  expect(finished).toMatchObject(JSON.parse(text).runs);
  for (const { cell, seed, outcome } of finished) {
    const { loss } = await runTrial(engine, configOf(sweep, cellsOf(sweep)[cell], seed));
    expectSame([loss], [outcome.loss], toleranceOf(outcome.optimizer));
  }
});

test.each(readdirSync(`${FOLDER}/lessons`))('the lesson %s opens with every step', (name) => {
  const text = read(`lessons/${name}`);
  expect(readLesson(text).steps).toHaveLength(text.match(/^ {2}- title:/gm).length);
});
