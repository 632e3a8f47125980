/** The shapes of a run's networks. */
import type { Network } from '../engine/contract';
import type { Problem } from '../problem/problem';
import type { Settings } from './settings';

/** G: coordinates → unknowns. */
export const generatorOf = (problem: Problem, { depth, width }: Settings): Network => ({
  weights: 'G',
  inputs: problem.coordinates.length,
  depth,
  width,
  outputs: problem.unknowns.length,
});

/** D: coordinates and unknowns → the logit of "this is a labelled sample". */
export const discriminatorOf = (problem: Problem, settings: Settings): Network => ({
  weights: 'D',
  inputs: problem.coordinates.length + problem.unknowns.length,
  depth: settings.discriminatorDepth,
  width: settings.discriminatorWidth,
  outputs: 1,
});
