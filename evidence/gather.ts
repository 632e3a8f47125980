/** Runs every sweep. */
import { mean } from 'd3-array';
import { titleOf } from '../src/problem/builtin';
import { byCell, compare } from '../src/sweep/statistics';
import { cellsOf, type Finished, type Sweep } from '../src/sweep/sweep';
import type { RunLog } from './runLog';
import {
  candidatesOf,
  FULL_ON_CPU,
  fullSweep,
  PROBLEMS,
  type PwSettings,
  pwSweep,
  reducedSweep,
  roughSweep,
  SEEDS,
  TUNING,
} from './sweeps';

export interface SweepResult {
  name: string;
  title: string;
  sweep: Sweep;
  /** For each cell. */
  runs: Finished[][];
}

export interface Candidate extends SweepResult {
  pw: PwSettings;
}

export interface PwSearch {
  candidates: Candidate[];
  /** The best and the worst candidate again, on fresh seeds. */
  best: Candidate;
  worst: Candidate;
  /** The same for the best that weights the equation, and so has a heatmap to show. */
  preset: Candidate;
}

export interface Evidence {
  reduced: SweepResult[];
  rough: SweepResult[];
  full: SweepResult[];
  searches: PwSearch[];
}

export const SEARCH_MEASURES = ['loss', 'nrmse', 'maxResidual'] as const;

/** The geometric mean of PW's ratios to plain training. */
export const meanRatioOf = ({ runs: [plain, weighted] }: SweepResult): number =>
  Math.exp(mean(SEARCH_MEASURES, (measure) => Math.log(compare(weighted, plain, measure)?.ratio ?? NaN)) ?? NaN);

export async function gather(log: RunLog, hasGpu: boolean): Promise<Evidence> {
  const resultOf = (name: string, sweep: Sweep, finished: Finished[]): SweepResult => ({
    name,
    title: titleOf(sweep.problem).replace('in ten dimensions', '10-D'),
    sweep,
    runs: byCell(finished, cellsOf(sweep).length),
  });
  const complete = async (name: string, sweep: Sweep): Promise<SweepResult> =>
    resultOf(name, sweep, await log.complete(sweep));
  const attempt = async (name: string, pw: PwSettings, seed: number, seeds: number): Promise<Candidate> => ({
    pw,
    ...(await complete(name, pwSweep(name, pw, seed, seeds))),
  });

  const evidence: Evidence = { reduced: [], rough: [], full: [], searches: [] };
  for (const name of PROBLEMS) evidence.reduced.push(await complete(name, reducedSweep(name)));
  for (const name of PROBLEMS) {
    const result = await complete(name, roughSweep(name));
    evidence.rough.push({ ...result, title: `${result.title} at 10× the rate` });
  }
  for (const name of PROBLEMS) {
    const candidates: Candidate[] = [];
    for (const pw of candidatesOf(name)) candidates.push(await attempt(name, pw, TUNING.first, TUNING.seeds));
    const ranked = candidates.toSorted((a, b) => meanRatioOf(a) - meanRatioOf(b));
    const best = await attempt(name, ranked[0].pw, 0, SEEDS);
    const worst = await attempt(name, ranked[ranked.length - 1].pw, 0, SEEDS);
    const [drawable] = ranked.filter(({ pw }) => pw.weightedTerms !== 'conditions');
    evidence.searches.push({ candidates, best, worst, preset: await attempt(name, drawable.pw, 0, SEEDS) });
  }
  for (const name of PROBLEMS) {
    const sweep = fullSweep(name);
    const canRun = hasGpu || FULL_ON_CPU.includes(name);
    evidence.full.push(canRun ? await complete(name, sweep) : resultOf(name, sweep, log.finished(sweep)));
  }
  return evidence;
}
