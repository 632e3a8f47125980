/** A saved run as one Python file that goes on training in PyTorch, from the same state. */
import { planeOf } from '../problem/geometry';
import { discriminatorOf } from '../train/model';
import type { SavedRun } from '../train/run';
import { hasFixedPoints, hasRate, isAdversarial, isWeighted, type Settings, usesRad } from '../train/settings';
import { prepare, type Setup } from '../train/setup';
import { stageAt, stageStart } from '../train/stages';
import { settingsAt } from '../train/state';
import { iterationFunction, mainFunction } from './pythonLoop';
import { driftFunctions, functionName, statePart } from './pythonState';
import { literal, pythonFunction, section } from './pythonText';
import adversary from './python/adversary.py?raw';
import labels from './python/labels.py?raw';
import network from './python/network.py?raw';
import points from './python/points.py?raw';
import rad from './python/rad.py?raw';
import { modelFunctions, networkFunction } from './pythonModel';
import { OPTIMIZER_PARTS, WEIGHTING_PARTS } from './pythonParts';

const HEADER = `#!/usr/bin/env python3
"""A physics-informed neural network, exported from PINN Playground. It needs PyTorch 2.1 or later."""
import argparse
import base64
import math

import torch

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
DTYPE = torch.float64  # float32, which the playground uses, is faster on most GPUs`;

const assignments = (values: Record<string, unknown>): string =>
  Object.entries(values)
    .map(([name, value]) => `${name} = ${literal(value)}`)
    .join('\n');

/** Python ends a comment at a carriage return too, and refuses a NUL. */
const commented = (text: string): string =>
  text
    .trim()
    .split(/\r\n?|\n/)
    .map((line) => `#     ${line.replace(/\p{C}/gu, ' ')}`.trimEnd())
    .join('\n');

function problemPart({ problem, config, solution }: Setup): { text: string; hasExact: boolean } {
  const exact = problem.exact.filter((form) => form !== null);
  const hasExact = solution !== null && problem.solver === null;
  const text = section(
    'The problem',
    commented(config.problem),
    assignments({
      LOWER: problem.coordinates.map(({ lower }) => lower),
      UPPER: problem.coordinates.map(({ upper }) => upper),
      PLANE: planeOf(problem),
      SHAPES: problem.shapes.map(({ keep, outline }) => ({ keep, ...outline })),
      CONSTANTS: Object.fromEntries(problem.constants.map(({ name, value }) => [name, value])),
      FOUND: Object.fromEntries(problem.found.map(({ name, guess }) => [name, Math.abs(guess) || 1])),
    }),
    ...problem.terms.map((term, k) =>
      pythonFunction(functionName(term, k), problem, term.residuals, {
        periodicAxis: term.region.kind === 'periodic' ? term.region.axis : undefined,
      }),
    ),
    hasExact && pythonFunction('exact', problem, exact),
  );
  return { text, hasExact };
}

function settingsPart({ config, scales }: Setup, settings: Settings, start: number): string {
  const { generatorRate, discriminatorRate, adversarialFrom, adversarialUntil, rate, decay, decaySteps, steps } =
    settings;
  const values = {
    SEED: settings.seed,
    START: start,
    STEPS: steps > start ? steps - start : steps || 1000,
    STOP_LOSS: settings.stopLoss ?? -1,
    ...(hasRate(settings) && {
      RATE: rate,
      DECAY: decay,
      DECAY_STEPS: decaySteps,
      OPTIMISER_START: stageStart(config, start),
    }),
    ...(isAdversarial(settings) && {
      GENERATOR_RATE: generatorRate,
      DISCRIMINATOR_RATE: discriminatorRate ?? 5 * generatorRate,
      ADVERSARIAL: [adversarialFrom, adversarialUntil ?? Infinity],
    }),
    ...(!hasFixedPoints(settings) && { BATCH: settings.batch }),
    ...(usesRad(settings) && { RESAMPLE_EVERY: settings.resampleEvery }),
    INPUT_SHIFT: scales.inputs.map(({ shift }) => shift),
    INPUT_SIZE: scales.inputs.map(({ size }) => size),
    OUTPUT_SHIFT: scales.outputs.map(({ shift }) => shift),
    OUTPUT_SIZE: scales.outputs.map(({ size }) => size),
  };
  return section(`Settings: ${settings.method} with ${settings.optimizer}`, assignments(values));
}

function libraryPart(settings: Settings, { labelled }: Setup): string[] {
  const sources = [
    network,
    points,
    usesRad(settings) && rad,
    isWeighted(settings) && WEIGHTING_PARTS[settings.weighting].source,
    labelled && labels,
    isAdversarial(settings) && adversary,
    ...OPTIMIZER_PARTS[settings.optimizer].sources,
  ];
  return sources.flatMap((source) => (source ? [source.trim()] : []));
}

export function pytorchScript(
  { config, checkpoint }: SavedRun,
  setup = prepare(stageAt(config, checkpoint.iteration)),
): string {
  const settings = settingsAt(config, checkpoint.iteration);
  const { text, hasExact } = problemPart(setup);
  const drifts = driftFunctions(setup);
  return `${[
    HEADER,
    text,
    settingsPart(setup, settings, checkpoint.iteration),
    section(
      'The model',
      ...modelFunctions(setup),
      isAdversarial(settings) && networkFunction('discriminator', discriminatorOf(setup.problem, settings)),
    ),
    section('Training', iterationFunction(settings, drifts.length > 0), mainFunction(hasExact)),
    section('The parts', ...libraryPart(settings, setup), ...drifts),
    statePart(setup, settings, checkpoint),
    'if __name__ == "__main__":\n    main()',
  ].join('\n\n\n')}\n`;
}
