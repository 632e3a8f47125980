/** Everything that a run starts from. It is drawn on the host from the seed, so every engine starts alike. */
import { denseNodes, layersOf, type Network, parameterCount } from '../engine/network';
import { parseProblem } from '../problem/parse';
import { pointsFromRows } from '../problem/points';
import { InputError, type Points, type Problem, type Samples } from '../problem/problem';
import { randomStream } from '../problem/random';
import { referenceOf, type Solution } from '../problem/reference';
import { samplePoints } from '../problem/sampling';

import { discriminatorOf, type Model, modelOf } from './model';
import { checkRun } from './refusals';
import { automaticScales, rootMeanSquare, type Scales, unitScales } from './scales';
import { hasFixedPoints, isAdversarial, type Settings, usesLabels } from './settings';
import type { RunConfig, Weights } from './state';
import { whyUnscored } from './unscored';

export interface Setup {
  config: RunConfig;
  problem: Problem;
  model: Model;
  /** For each term. */
  points: Points[];
  labelled: Samples | null;
  scales: Scales;
  weights: Weights;
  solution: Solution | null;
  /** False where an error would mislead. */
  isScored: boolean;
  referenceNotice: string | null;
}

/**
 * Xavier-normal weights and zero biases. Each layer has its own stream, counted up through the hidden layers and down
 * through the outputs, so that networks of other depths share the rest.
 */
export function initialWeights(network: Network, seed: number): Float32Array {
  const weights = new Float32Array(parameterCount(network));
  const nodes = denseNodes(network);
  const hidden = nodes.filter((node) => !network.outputs.includes(node));
  layersOf(network).forEach(({ inputs, outputs, offset }, l) => {
    const stream = hidden.includes(nodes[l]) ? hidden.indexOf(nodes[l]) : -1 - network.outputs.indexOf(nodes[l]);
    const random = randomStream(seed, `weights of ${network.weights}`, stream);
    const deviation = Math.sqrt(2 / (inputs + outputs));
    for (let i = 0; i < inputs * outputs; i++) weights[offset + i] = deviation * random.normal();
  });
  return weights;
}

/** DGM's fresh points for one iteration. */
export const batchPoints = (problem: Problem, { seed, batch }: Settings, iteration: number): Points[] =>
  problem.terms.map(({ region }, term) =>
    samplePoints(problem, region, batch, 'uniform', randomStream(seed, 'batch', term, iteration)),
  );

const fixedPoints = (problem: Problem, { seed, points, conditionPoints, sampling }: Settings): Points[] =>
  problem.terms.map(({ region }, term) =>
    samplePoints(problem, region, term === 0 ? points : conditionPoints, sampling, randomStream(seed, 'points', term)),
  );

function drawLabels(problem: Problem, solution: Solution, { seed, labels, labelPoints }: Settings): Samples {
  const points = labelPoints
    ? pointsFromRows(labelPoints, problem.coordinates.length)
    : samplePoints(problem, { kind: 'interior' }, labels, 'latin-hypercube', randomStream(seed, 'labels'));
  return { points, values: solution(points) };
}

function withNoise({ points, values }: Samples, { seed, labelNoise }: Settings): Samples {
  const noisy = values.map((column, index) => {
    const random = randomStream(seed, 'label noise', index);
    const deviation = labelNoise * rootMeanSquare(column);
    return column.map((value) => value + deviation * random.normal());
  });
  return { points, values: noisy };
}

export function prepare(config: RunConfig): Setup {
  const { settings } = config;
  const problem = parseProblem(config.problem, settings.constants);
  checkRun(problem, config);
  const { solution, notice } = referenceOf(problem);
  const samples = usesLabels(settings) ? (config.data ?? (solution && drawLabels(problem, solution, settings))) : null;
  if (usesLabels(settings) && !samples) {
    throw new InputError(
      `${settings.method} needs labelled samples, and there is no reference to draw them from. ${notice}`,
    );
  }
  const labelled = samples && withNoise(samples, settings);
  // Labels drawn from the reference stay out of the scales, so that runs with and without them start from one function.
  // With a constant to find, though, nothing else tells the solution's size.
  const measured = config.data ?? (problem.found.length > 0 ? labelled : null);
  const model = modelOf(problem, settings);
  const unscored = config.unscored ?? whyUnscored([config]);
  return {
    config,
    problem,
    model,
    points: hasFixedPoints(settings) ? fixedPoints(problem, settings) : batchPoints(problem, settings, 0),
    labelled,
    scales: settings.scaling ? automaticScales(problem, measured) : unitScales(problem),
    weights: {
      generator: initialWeights(model.network, settings.seed),
      discriminator: isAdversarial(settings) ? initialWeights(discriminatorOf(problem, settings), settings.seed) : null,
      found: problem.found.map(({ guess }) => guess),
    },
    solution,
    isScored: !unscored,
    referenceNotice: unscored ?? (config.reference ? null : notice),
  };
}
