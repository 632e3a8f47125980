/** What goes into a run and what comes out of it. Everything here survives `structuredClone`. */
import type { Points, Samples } from '../problem/problem';
import type { SettingName, Settings } from './settings';

/** A live setting, or one that starts a stage, takes `value` once `iteration` iterations are done. */
export type Change = {
  [Name in SettingName]: { iteration: number; setting: Name; value: Settings[Name] };
}[SettingName];

/** What the user's own samples are for: training on them, or measuring the error. */
export const SAMPLE_ROLES = ['data', 'reference'] as const;
export type SampleRole = (typeof SAMPLE_ROLES)[number];

export interface OwnSamples extends Samples {
  /** The name of the file that they came from, if it is known. */
  file?: string;
}

/** Everything that determines a run's numbers on a given engine. */
export interface RunConfig {
  /** The text of a `.pde` file. */
  problem: string;
  /** As they were at iteration 0. */
  settings: Settings;
  /** In order of iteration. Those still ahead of a run are applied when it gets there. */
  changes: Change[];
  /** The user's own labelled samples, in place of those drawn from the reference. */
  data?: OwnSamples;
  /** The user's own solution to score against. */
  reference?: OwnSamples;
  /** Why no error is measured beside the other runs of its experiment. It is worked out on each load, and never stored. */
  unscored?: string | null;
}

/** The settings in force once `iteration` iterations are done. */
export const settingsAt = ({ settings, changes }: RunConfig, iteration: number): Settings =>
  changes
    .filter((change) => change.iteration <= iteration)
    .reduce((current, { setting, value }) => ({ ...current, [setting]: value }), settings);

/** The parts of an iteration, in order. Only GA-PINN has the first two. */
export const PHASES = ['discriminator', 'generator', 'physics'] as const;
export type Phase = (typeof PHASES)[number];

export const STOP_REASONS = ['loss', 'easy', 'steps', 'seconds', 'diverged'] as const;

export interface Stop {
  reason: (typeof STOP_REASONS)[number];
  /** A sentence for the user. */
  message: string;
}

/**
 * A row for each iteration, as columns. Each loss is taken just before the step that minimises it.
 * NaN marks a value that does not exist, such as L_D outside the adversarial range.
 */
export interface Log {
  /** How many iterations were done before the row's. */
  iteration: Float64Array;
  /** Seconds of training, spread evenly over a batch. */
  seconds: Float64Array;
  /** `loss` (unweighted L_PINN), `loss.K` and `rho.K` for term K, `generatorLoss`, `discriminatorLoss`, `found.K`. */
  series: Record<string, Float64Array>;
}

/** All that is needed to evaluate a run's networks. */
export interface Weights {
  generator: Float32Array;
  discriminator: Float32Array | null;
  /** The constants being found, in the problem's units. */
  found: number[];
}

/** A run at one moment, for drawing and scoring. */
export interface Snapshot {
  iteration: number;
  seconds: number;
  weights: Weights;
  terms: {
    /** The same object from one snapshot to the next, until the points are redrawn. */
    points: Points;
    /** log(N·ω) for each point; under RBA, ω is the point's share of Σa². Null for a term without point weights. */
    logWeights: Float32Array | null;
  }[];
}

/** With its config, all that a run needs to go on exactly as it would have. */
export interface Checkpoint {
  iteration: number;
  /** How many phases of the next iteration are done. */
  phasesDone: number;
  seconds: number;
  stop: Stop | null;
  buffers: Record<string, Float32Array>;
}

/** Errors against the reference, on test points that do not depend on the seed. */
export interface Score {
  /** Over all unknowns. */
  nrmse: number;
  /** For each unknown and each output. */
  nrmseByField: Record<string, number>;
  maxError: number;
}
