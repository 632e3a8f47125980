/** The physics loss: what a step minimises, and the unweighted L_PINN that runs are compared on. */
import type { Batch, Op } from '../engine/contract';
import { gradient } from '../expr/differentiate';
import { div, type Expr, mul, ONE, square, sum } from '../expr/graph';
import { substitute } from '../expr/traverse';
import { found } from '../problem/problem';
import { attention } from './attention';
import { assignments, map, sumOver } from './declarations';
import type { Labels } from './labels';
import { type Evaluation, type DeviceModel, squaredNorm } from './deviceModel';
import { gradientOf } from './optimizers/optimizer';
import { pointWeighting, type Weighting } from './pointWeighting';
import { forTerm, isWeightedTerm, type Settings } from './settings';
import { inUnit, unitFor } from './units';
import type { WeightingScheme } from './weightings';

const SCHEMES: Record<WeightingScheme, typeof pointWeighting> = { pw: pointWeighting, rba: attention };

/** Points that each add Σ weight·residual² to the objective. */
export interface Squares {
  batch: Evaluation['batch'];
  components: { residual: Expr; weight: Expr }[];
}

export const objectiveOf = ({ components }: Squares): Expr =>
  sum(components.map(({ residual, weight }) => mul(weight, square(residual))));

export interface PhysicsTerm extends Evaluation {
  weighting: Weighting | null;
}

export interface Physics {
  terms: PhysicsTerm[];
  /** The whole objective: the terms, and the labels of `pinn+data`. */
  squares: Squares[];
  /** It counts in `lossUnit`. */
  loss: Expr;
  lossUnit: number;
  /** Computes the objective's gradient, and all that is logged. */
  measure: Op[];
  /** Moves the point weights, after the step. */
  update: Op[];
}

/** Stores the gradient of the batches' objectives for the generator's weights and for the constants to find. */
export function differentiate(model: DeviceModel, batches: Batch[]): Op[] {
  const { declarations, network, foundParameters } = model;
  const shares = batches.map(({ count, objective }, b) =>
    gradient(objective ?? sum([]), foundParameters).map((slope, k) => ({
      slope,
      column: declarations.buffer(`theta.${k}.slope${b}`, count),
      total: declarations.buffer(`theta.${k}.total${b}`),
    })),
  );
  const withSlopes = batches.map((batch, b) => ({
    ...batch,
    assign: { ...batch.assign, ...assignments(shares[b].map(({ column, slope }) => [column, slope])) },
  }));
  const pass: Op = {
    kind: 'pass',
    network,
    batches: withSlopes,
    gradient: gradientOf(declarations, network.weights).name,
  };
  if (foundParameters.length === 0) return [pass];
  return [
    pass,
    ...batches.map(({ count }, b) => sumOver(count, ...shares[b].map(({ total, column }) => [total, column] as const))),
    map(
      1,
      ...foundParameters.map(
        ({ name }, k) => [gradientOf(declarations, name), sum(shares.map((share) => share[k].total))] as const,
      ),
    ),
  ];
}

/** L_T in scaled units, times `factor`. */
export const labelSquares = (
  { declarations, scales, outputs }: DeviceModel,
  { batch, misfits }: Labels,
  factor: Expr | number,
): Squares => ({
  batch,
  components: misfits.map((misfit, k) => {
    const unit = unitFor(scales.outputs[k].size);
    return {
      residual: inUnit(declarations, `labels.misfit${k}`, misfit, unit),
      weight: div(mul(1 / batch.count, factor), square(inUnit(declarations, `labels.size${k}`, outputs[k].size, unit))),
    };
  }),
});

/** With `labels`, the objective gains λ_T·L_T. */
export function physicsOf(model: DeviceModel, settings: Settings, counts: number[], labels: Labels | null): Physics {
  const { declarations, network } = model;
  const termUnits = model.scales.residuals.map((sizes) => unitFor(Math.max(...sizes)));
  const lossUnit = Math.max(...termUnits) ** 2;
  const loss = declarations.series('loss', lossUnit);
  const drifts: [Expr, Expr][] = [];
  /** A buffer, so that no gradient passes through it. */
  function driftOf(term: number, component: number): Expr {
    const [drift] = substitute(
      [model.scales.drifts[term][component]],
      new Map(model.found.map((value, k) => [found(k), value])),
    );
    if (drift === ONE) return ONE;
    const buffer = declarations.buffer(`term${term}.drift${component}`);
    drifts.push([buffer, drift]);
    return buffer;
  }
  const terms = counts.map((count, k) => {
    const evaluation = model.residuals(k, count);
    const lambda = declarations.control(`lambda.${k}`, (live) => forTerm(live.lambda, k));
    const s = declarations.buffer(`s.${k}`, count);
    const unit = termUnits[k] ** 2;
    const weighting = isWeightedTerm(settings, k) ? SCHEMES[settings.weighting](declarations, k, count, s, unit) : null;
    const components = evaluation.values.map((residual, c) => {
      const size = model.scales.residuals[k][c];
      const scale = declarations.given(`term${k}.scale${c}`, [1 / (count * (size / unitFor(size)) ** 2)]);
      return {
        residual: inUnit(declarations, `term${k}.own${c}`, residual, unitFor(size)),
        weight: mul(lambda, div(scale, driftOf(k, c)), weighting?.weight ?? 1),
      };
    });
    const reported = evaluation.values.map((r, c) => inUnit(declarations, `term${k}.reported${c}`, r, termUnits[k]));
    const measured: Batch = { ...evaluation.batch, assign: assignments([[s, squaredNorm(reported)]]) };
    return {
      ...evaluation,
      weighting,
      lambda,
      s,
      components,
      measured,
      unit,
      mean: declarations.series(`loss.${k}`, unit),
    };
  });

  const data = labels
    ? [
        labelSquares(
          model,
          labels,
          declarations.control('dataWeight', (live) => live.dataWeight),
        ),
      ]
    : [];
  const ahead = terms.filter(({ weighting }) => weighting?.looksAhead);
  const lookAhead: Op[] = [
    { kind: 'pass', network, batches: ahead.map(({ measured }) => measured) },
    ...ahead.flatMap(({ weighting }) => weighting?.measure ?? []),
  ];
  return {
    terms,
    squares: [...terms, ...data],
    loss,
    lossUnit,
    measure: [
      ...(drifts.length > 0 ? [map(1, ...drifts)] : []),
      ...(ahead.length > 0 ? lookAhead : []),
      ...differentiate(model, [
        ...terms.map((term) => ({ ...term.measured, objective: objectiveOf(term) })),
        ...data.map((squares) => ({ ...squares.batch, assign: {}, objective: objectiveOf(squares) })),
      ]),
      ...terms.map(({ batch, mean, s }) => sumOver(batch.count, [mean, mul(1 / batch.count, s)])),
      ...terms.flatMap(({ weighting }) => (weighting?.looksAhead === false ? weighting.measure : [])),
      map(
        1,
        [loss, sum(terms.map(({ lambda, mean, unit }) => mul(unit / lossUnit, lambda, mean)))],
        ...model.found.map((value, k) => [declarations.series(`found.${k}`), value] as const),
      ),
    ],
    update: terms.flatMap(({ weighting }) => weighting?.update ?? []),
  };
}
