/** The `predict` command. */
import { insideMask } from '../problem/geometry';
import { about } from '../problem/problem';
import { readPoints, ROUNDING, writeCsv } from '../formats/csv';
import { readRunFile } from '../formats/runFile';
import { fieldProbe } from '../train/probe';
import { prepare } from '../train/setup';
import { stageAt } from '../train/stages';
import { readCsv } from './csv';
import { openEngine } from './engines';
import { readFile } from './files';
import type { PredictFlags } from './options';
import { openSaved } from './savedRun';
import { print, warn } from './terminal';

export async function predict(runPath: string, pointsPath: string, flags: PredictFlags): Promise<void> {
  const saved = readFile(runPath, readRunFile);
  const setup = about(runPath, () => prepare(stageAt(saved.config, saved.checkpoint.iteration)));
  const { problem } = setup;
  const points = readCsv(pointsPath, problem, readPoints, '--columns', flags.columns);
  const outside = insideMask(problem, points, ROUNDING).reduce((count, inside) => count + 1 - inside, 0);

  const engine = await openEngine(flags.engine ?? 'cpu', flags.threads);
  try {
    const run = await openSaved(runPath, engine, saved);
    const { weights } = await run.snapshot();
    run.dispose();
    const probe = await fieldProbe(engine, setup, points);
    const unknowns = (await probe.evaluate(weights)).slice(0, problem.unknowns.length);
    probe.dispose();
    if (outside > 0) warn(`Outside the domain, where nothing was trained: ${outside} of ${points.count} points.`);
    const header = [...problem.coordinates.map(({ name }) => name), ...problem.unknowns];
    print(writeCsv(header, [...points.coordinates, ...unknowns]), '');
  } finally {
    engine.dispose();
  }
}
