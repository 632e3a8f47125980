/** The one table of settings. It drives validation, controls, links, flags and docs. */
import { type Activation, ACTIVATIONS } from './activations';
import { type ArchitectureName, ARCHITECTURES } from './architectures/table';
import { type Method, METHOD_NAMES, METHODS } from './methods';
import { type Optimizer, OPTIMIZER_NAMES, OPTIMIZERS } from './optimizers/table';
import { WEIGHTINGS, type WeightingScheme } from './weightings';

export interface Settings {
  method: Method;
  seed: number;
  architecture: ArchitectureName;
  depth: number;
  width: number;
  activation: Activation;
  scaling: boolean;
  points: number;
  conditionPoints: number;
  sampling: 'latin-hypercube' | 'uniform' | 'grid';
  resampleEvery: number;
  batch: number;
  optimizer: Optimizer;
  rate: number;
  decay: number;
  decaySteps: number;
  /** A value for each term; see `forTerm`. */
  lambda: number[];
  weighting: WeightingScheme;
  weightedTerms: 'equation' | 'conditions' | 'both';
  e: number[];
  q: number[];
  labels: number;
  /** Where the labelled samples are, a row for each, once the user has placed them; null draws `labels` at random. */
  labelPoints: number[][] | null;
  labelNoise: number;
  dataWeight: number;
  discriminatorDepth: number;
  discriminatorWidth: number;
  generatorRate: number;
  discriminatorRate: number | null;
  adversarialFrom: number;
  adversarialUntil: number | null;
  steps: number;
  seconds: number | null;
  stopLoss: number | null;
  stopWhenEasy: boolean;
  /** Values that replace those of the problem's `let`s, by name. */
  constants: Record<string, number>;
}

export type SettingName = keyof Settings;

export interface NumberRange {
  /** `terms` is a list with a number for each term. */
  kind: 'integer' | 'number' | 'terms';
  min: number;
  max: number;
  /** Best moved on a logarithmic scale. */
  log?: boolean;
  /** Where a slider ends, if that is before `max`. */
  sliderMax?: number;
  /** What null means, where it is allowed. */
  unset?: string;
}

export type Range =
  | NumberRange
  | { kind: 'choice'; choices: readonly string[] }
  | { kind: 'switch' }
  | { kind: 'points'; max: number }
  | { kind: 'constants' };

export interface Setting<T> {
  label: string;
  help: string;
  group: 'method' | 'network' | 'points' | 'optimiser' | 'weighting' | 'labels' | 'adversary' | 'stopping' | 'problem';
  range: Range;
  default: T;
  /** Can change during a run; the others restart it. */
  live?: boolean;
  /** Newer than the stored formats. At its default it is left out of a sweep's identity, which therefore stays. */
  added?: boolean;
  /** Whether it has any effect, given the other settings. Always, if absent. */
  applies?: (settings: Settings) => boolean;
}

export const isWeighted = ({ method }: Settings): boolean => METHODS[method].pointWeights;
export const isAdversarial = ({ method }: Settings): boolean => METHODS[method].labels === 'discriminator';
export const hasDataTerm = ({ method }: Settings): boolean => METHODS[method].labels === 'loss';
export const usesLabels = ({ method }: Settings): boolean => METHODS[method].labels !== 'none';
export const usesPw = (settings: Settings): boolean =>
  isWeighted(settings) && WEIGHTINGS[settings.weighting].hasClasses;
export const hasFixedPoints = ({ method }: Settings): boolean => !METHODS[method].freshPoints;
export const usesRad = (settings: Settings): boolean => hasFixedPoints(settings) && settings.resampleEvery > 0;
export const hasRate = ({ optimizer }: Settings): boolean => OPTIMIZERS[optimizer].hasRate;

/** Whether term number `term` has point weights. Term 0 is the equation. */
export const isWeightedTerm = (settings: Settings, term: number): boolean =>
  isWeighted(settings) && settings.weightedTerms !== (term === 0 ? 'conditions' : 'equation');

/** A list's entry for a term. A short list repeats its last entry, so [1, 20] weights every condition by 20. */
export const forTerm = (list: readonly number[], term: number): number => list[Math.min(term, list.length - 1)];

/** Iterations are counted in float32 on the device, which is exact up to 2²⁴. */
export const MAX_STEPS = 5_000_000;
const MAX_LABELS = 10_000;
/** For a level of squared residuals, which are in the problem's own units. */
const squareRange = { min: 0, max: 1e80, sliderMax: 1e6, log: true };
const rateRange: NumberRange = { kind: 'number', min: 1e-9, max: 10, log: true };

// prettier-ignore
export const SETTINGS: { readonly [Name in SettingName]: Setting<Settings[Name]> } = {
  method: { label: 'Method', group: 'method', default: 'pinn', range: { kind: 'choice', choices: METHOD_NAMES },
    help: 'What one iteration does: plain, with labelled samples, point weights, a discriminator, or fresh points.' },
  seed: { label: 'Seed', group: 'method', default: 0, range: { kind: 'integer', min: 0, max: 2 ** 31 - 1 },
    help: 'Fixes the initial weights, the points and the labelled samples.' },

  architecture: { label: 'Architecture', group: 'network', default: 'mlp', range: { kind: 'choice', choices: Object.keys(ARCHITECTURES) }, added: true,
    help: 'How the hidden layers are joined: one after the other (mlp), or each choosing between two encodings of the inputs (gated).' },
  depth: { label: 'Depth', group: 'network', default: 4, range: { kind: 'integer', min: 1, max: 16 },
    help: 'The number of hidden layers.' },
  width: { label: 'Width', group: 'network', default: 20, range: { kind: 'integer', min: 1, max: 512 },
    help: 'The number of neurons in each hidden layer.' },
  activation: { label: 'Activation', group: 'network', default: 'tanh', range: { kind: 'choice', choices: Object.keys(ACTIVATIONS) },
    help: 'The function that each hidden neuron applies.' },
  scaling: { label: 'Scaling', group: 'network', default: true, range: { kind: 'switch' },
    help: "Brings inputs, outputs and terms to a size near one; losses and fields are still shown in the problem's units." },

  points: { label: 'Points', group: 'points', default: 2048, range: { kind: 'integer', min: 1, max: 1_000_000, log: true }, applies: hasFixedPoints,
    help: 'How many points the equation is enforced at.' },
  conditionPoints: { label: 'Condition points', group: 'points', default: 128, range: { kind: 'integer', min: 1, max: 100_000, log: true }, applies: hasFixedPoints,
    help: 'How many points each initial or boundary condition is enforced at.' },
  sampling: { label: 'Layout', group: 'points', default: 'latin-hypercube', range: { kind: 'choice', choices: ['latin-hypercube', 'uniform', 'grid'] }, applies: hasFixedPoints,
    help: 'How the points are spread over the domain.' },
  resampleEvery: { label: 'Resample every', group: 'points', default: 0, range: { kind: 'integer', min: 0, max: MAX_STEPS }, applies: hasFixedPoints,
    help: 'Redraws the equation points this often, more of them where the residual is large (RAD); 0 never does.' },
  batch: { label: 'Batch', group: 'points', default: 256, range: { kind: 'integer', min: 1, max: 16_384, log: true }, applies: (s) => !hasFixedPoints(s),
    help: 'How many fresh points DGM draws for each term at every iteration.' },

  optimizer: { label: 'Optimiser', group: 'optimiser', default: 'adam', range: { kind: 'choice', choices: OPTIMIZER_NAMES },
    help: 'How a gradient becomes a step: Adam as in the paper, plain SGD, or the second-order SOAP and Gauss–Newton.' },
  rate: { label: 'Rate', group: 'optimiser', default: 1e-3, range: rateRange, live: true, applies: hasRate,
    help: 'The learning rate η_P of the step on the physics loss.' },
  decay: { label: 'Decay', group: 'optimiser', default: 1, range: { kind: 'number', min: 1, max: 1e6, log: true }, live: true, applies: hasRate,
    help: 'Every rate falls smoothly by this factor and then holds; 1 keeps them constant.' },
  decaySteps: { label: 'Decay over', group: 'optimiser', default: 5000, range: { kind: 'integer', min: 1, max: MAX_STEPS, log: true }, live: true, applies: hasRate,
    help: 'The number of iterations that the decay takes.' },
  lambda: { label: 'Term weight λ', group: 'optimiser', default: [1], range: { kind: 'terms', min: 0, max: 1e6, log: true }, live: true,
    help: 'How much the equation and each condition count in the loss.' },

  weighting: { label: 'Scheme', group: 'weighting', default: 'pw', range: { kind: 'choice', choices: Object.keys(WEIGHTINGS) }, applies: isWeighted,
    help: "The paper's point weighting (PW), or residual-based attention (RBA) to hold it against." },
  weightedTerms: { label: 'Weighted terms', group: 'weighting', default: 'both', range: { kind: 'choice', choices: ['equation', 'conditions', 'both'] }, applies: isWeighted,
    help: 'Which terms get point weights.' },
  e: { label: 'Level e', group: 'weighting', default: [5e-4], range: { kind: 'terms', ...squareRange }, live: true, applies: usesPw,
    help: 'A point is easy to learn (EL) when its squared residual is at most e, and hard (HL) otherwise.' },
  q: { label: 'Strength q', group: 'weighting', default: [1e-3], range: { kind: 'terms', min: 0, max: 0.5, log: true }, live: true, applies: usesPw,
    help: 'How fast weight moves between EL and HL points: 0 is plain training and 0.5 is AdaBoost.' },

  labels: { label: 'Labelled samples J', group: 'labels', default: 10, range: { kind: 'integer', min: 1, max: MAX_LABELS, log: true }, applies: usesLabels,
    help: 'How many values of the reference solution the network is shown.' },
  labelPoints: { label: 'Sample positions', group: 'labels', default: null, range: { kind: 'points', max: MAX_LABELS }, applies: usesLabels,
    help: 'Puts the labelled samples at these points instead of at random ones.' },
  labelNoise: { label: 'Label noise', group: 'labels', default: 0, range: { kind: 'number', min: 0, max: 1 }, applies: usesLabels,
    help: "Gaussian noise on the labels, as a share of their root mean square." },
  dataWeight: { label: 'Data weight λ_T', group: 'labels', default: 1, range: { kind: 'number', min: 0, max: 1e6, log: true }, live: true, applies: hasDataTerm,
    help: 'How much the labelled samples count beside the physics loss.' },

  discriminatorDepth: { label: 'Depth of D', group: 'adversary', default: 2, range: { kind: 'integer', min: 1, max: 16 }, applies: isAdversarial,
    help: 'The number of hidden layers in the discriminator.' },
  discriminatorWidth: { label: 'Width of D', group: 'adversary', default: 20, range: { kind: 'integer', min: 1, max: 512 }, applies: isAdversarial,
    help: 'The number of neurons in each hidden layer of the discriminator.' },
  generatorRate: { label: 'Rate η_G', group: 'adversary', default: 1e-3, range: rateRange, live: true, applies: isAdversarial,
    help: "The learning rate of the generator's step against the discriminator." },
  discriminatorRate: { label: 'Rate η_D', group: 'adversary', default: null, range: { ...rateRange, unset: '5·η_G' }, live: true, applies: isAdversarial,
    help: 'The learning rate of the discriminator.' },
  adversarialFrom: { label: 'Adversarial from', group: 'adversary', default: 0, range: { kind: 'integer', min: 0, max: MAX_STEPS }, live: true, applies: isAdversarial,
    help: 'The adversarial steps start after this many iterations.' },
  adversarialUntil: { label: 'Adversarial until', group: 'adversary', default: null, range: { kind: 'integer', min: 0, max: MAX_STEPS, unset: 'the end' }, live: true, applies: isAdversarial,
    help: 'The adversarial steps end after this many iterations.' },

  steps: { label: 'Iterations', group: 'stopping', default: 5000, range: { kind: 'integer', min: 0, max: MAX_STEPS, log: true }, live: true,
    help: 'Training stops after this many iterations.' },
  seconds: { label: 'Seconds', group: 'stopping', default: null, range: { kind: 'number', min: 0, max: 1e7, log: true, unset: 'no limit' }, live: true,
    help: 'Training stops after this many seconds.' },
  stopLoss: { label: 'Stop level', group: 'stopping', default: null, range: { kind: 'number', ...squareRange, unset: 'none' }, live: true,
    help: 'Training stops when the unweighted physics loss is at most this.' },
  stopWhenEasy: { label: 'Stop when no HL point is left', group: 'stopping', default: false, range: { kind: 'switch' }, live: true, applies: usesPw,
    help: 'Training stops when ρ is at most 0.0001 in every weighted term.' },

  constants: { label: 'Constants', group: 'problem', default: {}, range: { kind: 'constants' },
    help: "Other values for the problem's constants; the reference follows them." },
};

export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

export const DEFAULTS = Object.fromEntries(
  SETTING_NAMES.map((name) => [name, SETTINGS[name].default]),
) as unknown as Settings;

export const appliesTo = (name: SettingName, settings: Settings): boolean => SETTINGS[name].applies?.(settings) ?? true;
