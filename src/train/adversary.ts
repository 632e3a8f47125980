/**
 * The two adversarial steps of GA-PINN, over the J labelled samples:
 *
 *     L_D = mean [ 1 − D(x, u) + D(x, G(x)) ]        with G held fixed
 *     L_G = L_T + mean [ 1 − D(x, G(x)) ]            through D into G
 *
 * The chain through D needs only ∂D/∂u, and that is one more channel of D for each unknown.
 */
import type { Batch, Op } from '../engine/contract';
import { output } from '../engine/jet';
import type { Network } from '../engine/network';
import { add, apply, div, type Expr, mul, neg, number, ONE, select, sub, sum } from '../expr/graph';
import { assignments, sumOver } from './declarations';
import type { Labels } from './labels';
import { type DeviceModel, squaredNorm } from './deviceModel';
import { scaledCoordinates } from './model';
import { gradientOf } from './optimizers/optimizer';
import { labelSquares, objectiveOf } from './physics';
import type { PointColumns } from './pointColumns';
import { inUnit, unitFor } from './units';

/** The sigmoid of D's output, by way of tanh, which cannot overflow. */
export const PROBABILITY = mul(0.5, add(1, apply('tanh', mul(0.5, output(0, 0)))));

/** D at the points of `columns` and the unknowns' `values`; with `slopes`, also its channels ∂/∂uₖ. */
export function discriminatorBatch(
  model: DeviceModel,
  columns: PointColumns,
  values: Expr[],
  slopes = false,
): Omit<Batch, 'assign'> {
  const position = [...scaledCoordinates(model.scales).values()].map((x) => columns.column(x));
  const inputs = [...position, ...model.outputs.map(({ shift, size }, k) => div(sub(values[k], shift), size))];
  const varied = slopes ? values.map((_, k) => position.length + k) : [];
  const channels = [[], ...varied.map((axis) => [axis])].map((axes) => ({ site: 0, parts: [{ weight: ONE, axes }] }));
  const directions = varied.map((axis, k) =>
    inputs.map((_, i) => div(number(Number(i === axis)), model.outputs[k].size)),
  );
  return { count: columns.count, channels, inputs: [inputs, ...directions] };
}

/** Each computes a loss, and its gradient for the network that minimises it. */
export type Adversary = Record<'discriminator' | 'generator', { loss: Expr; measure: Op[] }>;

export function adversaryOf(model: DeviceModel, discriminator: Network, labels: Labels): Adversary {
  const { declarations, network: generator } = model;
  const { count } = labels.batch;
  const column = (name: string): Expr => declarations.buffer(`adversary.${name}`, count);
  const [onReal, onGenerated, misfit] = ['onReal', 'onGenerated', 'misfit'].map(column);
  const generated = labels.values.map((_, k) => declarations.persistent(`adversary.generated${k}`, count));
  const slopes = labels.values.map((_, k) => column(`slope${k}`));
  const real = labels.targets.map((target, k) => select(labels.given[k], target, generated[k]));
  // L_G adds squares in the problem's units to a probability, so it counts in whichever is larger.
  const unit = Math.max(1, ...model.scales.outputs.map(({ size }) => unitFor(size)));
  const misfits = labels.misfits.map((each, k) => inUnit(declarations, `adversary.misfit${k}`, each, unit));
  const discriminatorLoss = declarations.series('discriminatorLoss');
  const generatorLoss = declarations.series('generatorLoss', unit ** 2);
  const mean = (x: Expr): Expr => mul(1 / count, x);

  const generate: Batch = { ...labels.batch, assign: assignments(generated.map((to, k) => [to, labels.values[k]])) };
  const classify = (values: Expr[], probability: Expr, objective: Expr): Batch => ({
    ...discriminatorBatch(model, labels.columns, values),
    assign: assignments([[probability, PROBABILITY]]),
    objective: mean(objective),
  });
  const findSlopes: Batch = {
    ...discriminatorBatch(model, labels.columns, generated, true),
    assign: assignments([
      [onGenerated, PROBABILITY],
      ...slopes.map((slope, k) => [slope, mul(PROBABILITY, sub(1, PROBABILITY), output(1 + k, 0))] as const),
    ]),
  };
  const generatorObjective: Batch = {
    ...labels.batch,
    assign: assignments([[misfit, squaredNorm(misfits)]]),
    objective: sub(
      objectiveOf(labelSquares(model, labels, 1)),
      mean(sum(slopes.map((slope, k) => mul(slope, labels.values[k])))),
    ),
  };
  const gradientPass = (network: Network, batches: Batch[]): Op => ({
    kind: 'pass',
    network,
    batches,
    gradient: gradientOf(declarations, network.weights).name,
  });

  return {
    discriminator: {
      loss: discriminatorLoss,
      measure: [
        { kind: 'pass', network: generator, batches: [generate] },
        gradientPass(discriminator, [
          classify(real, onReal, neg(PROBABILITY)),
          classify(generated, onGenerated, PROBABILITY),
        ]),
        sumOver(count, [discriminatorLoss, mean(add(sub(1, onReal), onGenerated))]),
      ],
    },
    generator: {
      loss: generatorLoss,
      measure: [
        { kind: 'pass', network: discriminator, batches: [findSlopes] },
        gradientPass(generator, [generatorObjective]),
        sumOver(count, [generatorLoss, mean(add(misfit, div(sub(1, onGenerated), unit ** 2)))]),
      ],
    },
  };
}
