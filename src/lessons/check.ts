/** Turns a step into runs on one seed, and their outcomes into whether each claim holds. */
import type { RunConfig } from '../train/state';
import { rowsOf } from '../sweep/report';
import { cellsOf, configOf, trialsOf } from '../sweep/sweep';
import type { Outcome } from '../sweep/trial';
import { type Claim, type LetterRuns, valueOf } from './claim';
import type { Activity, Step } from './lesson';

/** Between one check's seeds and the next's: more than any sweep has. */
const SEED_STRIDE = 1000;

/** Check number 0 has the lesson's own seeds. */
export function configsFor(activity: Activity | null, check: number): RunConfig[] {
  if (!activity) return [];
  const configs =
    'sweep' in activity
      ? trialsOf(activity.sweep).map(({ cell, seed }) => configOf(activity.sweep, cellsOf(activity.sweep)[cell], seed))
      : activity.experiment.configs;
  return configs.map(({ settings, ...config }) => ({
    ...config,
    settings: { ...settings, seed: settings.seed + check * SEED_STRIDE },
  }));
}

function runsByLetter(activity: Activity | null, outcomes: Outcome[]): LetterRuns[] {
  if (activity && 'sweep' in activity)
    return rowsOf(
      activity.sweep,
      trialsOf(activity.sweep).map((trial, k) => ({ ...trial, outcome: outcomes[k] })),
    );
  return outcomes.map((outcome, cell) => ({ runs: [{ cell, seed: 0, outcome }], comparison: () => null }));
}

export interface CheckedClaim {
  claim: Claim;
  lesser: number;
  greater: number;
  holds: boolean;
}

/** The outcomes are in the order of `configsFor`. */
export function checkClaims(step: Step, first: Outcome[], tried: Outcome[]): CheckedClaim[] {
  const runs = [runsByLetter(step.first, first), runsByLetter(step.tried, tried)] as const;
  return step.claims.map((claim) => {
    const [lesser, greater] = [claim.lesser, claim.greater].map((side) => valueOf(side, ...runs));
    return { claim, lesser, greater, holds: lesser < greater };
  });
}
