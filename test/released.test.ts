/** What released versions wrote, and what they computed from it. These files are never made again. */
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { createCpuEngine } from '../src/engine/cpu/engine';
import { readLesson } from '../src/lessons/lesson';
import { readLink } from '../src/formats/link';
import { cellsOf, configOf } from '../src/sweep/sweep';
import { readSweepFile } from '../src/sweep/sweepFile';
import { runTrial } from './sweeps';
import { readPoints } from '../src/formats/csv';
import { readRunFile } from '../src/formats/runFile';
import { Evaluator } from '../src/train/evaluator';
import { fieldProbe } from '../src/train/probe';
import { resultOf } from '../src/train/result';
import { Run } from '../src/train/run';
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

const KEPT = JSON.parse(read('runs.expected.json'));

async function predicted(run, text) {
  const { setup, evaluator } = run;
  const { read: points } = readPoints(text, setup.problem);
  const fields = await evaluator.evaluate(setup, 'field', fieldProbe, points, (await run.snapshot()).weights);
  return Array.from({ length: points.count }, (_, n) => setup.problem.unknowns.map((_, k) => fields[k][n])).flat();
}

test.each(Object.entries(KEPT))('the run file %s predicts and resumes alike', async (name, kept) => {
  const run = await Run.open(engine, new Evaluator(engine), readRunFile(read(`runs/${name}.json`)));
  expectSame(await predicted(run, kept.points), kept.predicted.flat(), 1e-6);
  run.change({ steps: kept.resumed.steps });
  for await (const log of run.train()) expect(log.iteration.length).toBeGreaterThan(0);
  const { optimizer, loss } = await resultOf(run);
  expectSame(await predicted(run, kept.points), kept.resumed.predicted.flat(), toleranceOf(optimizer));
  expectSame([loss], [kept.resumed.loss], toleranceOf(optimizer));
});

test('the command line predicts from one, and resumes it', () => {
  const [file, kept] = [`${FOLDER}/runs/own-data.json`, KEPT['own-data']];
  write('points.csv', kept.points);
  const rows = cli(`predict ${file} points.csv`).stdout.trim().split('\n').slice(1);
  expectSame(
    rows.map((row) => Number(row.split(',')[1])),
    kept.predicted.flat(),
    1e-6,
  );
  const { optimizer, found } = run(`${file} --steps ${kept.resumed.steps}`);
  expectSame([found.k], [kept.resumed.found.k], toleranceOf(optimizer));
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
