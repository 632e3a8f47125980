/**
 * Automatic scaling: brings a problem's coordinates, unknowns and residuals to a size near one. It reads the
 * equation, the conditions and any labels, and never the reference.
 */
import { gradient } from '../expr/differentiate';
import { evaluate, type Values } from '../expr/evaluate';
import { type Axes, fieldOf } from '../expr/fields';
import type { Expr } from '../expr/graph';
import { variablesOf } from '../expr/traverse';
import { bindingsAt } from '../problem/points';
import { learnt, type Points, type Problem, type Samples, unknown } from '../problem/problem';
import { randomStream } from '../problem/random';
import { samplePoints } from '../problem/sampling';

/** A quantity is shift + size · (its scaled form). */
export interface Scale {
  shift: number;
  size: number;
}

export interface Scales {
  inputs: Scale[];
  outputs: Scale[];
  /** The size of each residual component: residuals[term][component]. */
  residuals: number[][];
}

const UNIT: Scale = { shift: 0, size: 1 };
const TRIAL_POINTS = 256;
/** A solution is taken to be half a wave across the domain; a fresh network has slopes near 1 on inputs in [−1, 1]. */
const [SOLUTION_PHASE, NETWORK_PHASE] = [Math.PI, 2];

export const unitScales = (problem: Problem): Scales => ({
  inputs: problem.coordinates.map(() => UNIT),
  outputs: problem.unknowns.map(() => UNIT),
  residuals: problem.terms.map(({ residuals }) => residuals.map(() => 1)),
});

const finite = (values: Iterable<number>): number[] => [...values].filter(Number.isFinite);
const mean = (values: number[]): number => values.reduce((total, value) => total + value / values.length, 0);
export const rootMeanSquare = (values: Iterable<number>): number => Math.sqrt(mean(finite(values).map((v) => v * v)));

/** One residual component, tried on unknowns that are the same everywhere. */
class Trial {
  readonly derivatives: { node: Expr; index: number; axes: Axes }[];

  constructor(
    private readonly problem: Problem,
    private readonly residual: Expr,
    private readonly points: Points,
  ) {
    this.derivatives = variablesOf([residual]).flatMap((node) => {
      const axes = fieldOf(node)?.axes ?? [];
      const index = problem.unknowns.findIndex((_, k) => [0, 1].some((site) => node === unknown(k, axes, site)));
      return index < 0 ? [] : [{ node, index, axes }];
    });
  }

  involves(index: number): boolean {
    return this.derivatives.some((derivative) => derivative.index === index);
  }

  /** The residual, then its coefficient of each derivative. */
  private at(levels: number[]): Float64Array[] {
    const bindings = new Map<Expr, Values>([
      ...bindingsAt(this.problem, this.points),
      ...this.problem.learnt.map(({ guess }, k) => [learnt(k), guess] as const),
      ...this.derivatives.map(({ node, index, axes }) => [node, axes.length === 0 ? levels[index] : 0] as const),
    ]);
    const nodes = this.derivatives.map(({ node }) => node);
    return evaluate([this.residual, ...gradient(this.residual, nodes)], bindings, this.points.count);
  }

  /** The values that it prescribes for an unknown, if it is a condition on that value alone. */
  prescribed(index: number): number[] {
    if (this.derivatives.length !== 1 || this.derivatives[0].node !== unknown(index)) return [];
    const [miss, slope] = this.at(this.problem.unknowns.map(() => 0));
    return finite(miss.map((value, n) => -value / slope[n]));
  }

  miss(levels: number[]): number {
    return rootMeanSquare(this.at(levels)[0]);
  }

  /** How much it changes when each unknown varies by its amplitude, through `phase` radians across the domain. */
  response(levels: number[], amplitudes: number[], phase: number): number {
    const wavenumbers = this.problem.coordinates.map(({ lower, upper }) => phase / (upper - lower));
    const [, ...coefficients] = this.at(levels);
    return Math.hypot(
      ...this.derivatives.map(({ index, axes }, k) =>
        axes.reduce((size, axis) => size * wavenumbers[axis], amplitudes[index] * rootMeanSquare(coefficients[k])),
      ),
    );
  }
}

export function automaticScales(problem: Problem, labelled: Samples | null): Scales {
  const trials = problem.terms.map(({ region, residuals }, term) => {
    const points = samplePoints(problem, region, TRIAL_POINTS, 'latin-hypercube', randomStream(0, 'scales', term));
    return residuals.map((residual) => new Trial(problem, residual, points));
  });
  const indices = problem.unknowns.map((_, index) => index);
  const known = indices.map((k) => [
    ...trials.flat().flatMap((trial) => trial.prescribed(k)),
    ...finite(labelled?.values[k] ?? []),
  ]);
  const shifts = known.map(mean);

  /** The amplitude that an unknown needs to cancel what is left of a residual at the mean levels. */
  const amplitudes = (k: number, chosen: Trial[]): number[] =>
    chosen.map(
      (trial) =>
        trial.miss(shifts) /
        trial.response(
          shifts,
          indices.map((index) => Number(index === k)),
          SOLUTION_PHASE,
        ),
    );
  // What is left of a constant, after its own mean is taken off, is rounding and not a size.
  const largest = (k: number, sizes: number[]): number =>
    Math.max(0, ...finite(sizes).filter((size) => size > 1e-9 * Math.abs(shifts[k])));
  const own = indices.map((k) => {
    const alone = trials.flat().filter((trial) => indices.every((index) => trial.involves(index) === (index === k)));
    return largest(k, [rootMeanSquare(known[k].map((value) => value - shifts[k])), ...amplitudes(k, alone)]);
  });
  const sizes = indices.map(
    (k) => own[k] || Math.max(...own) || largest(k, amplitudes(k, trials.flat())) || Math.abs(shifts[k]) || 1,
  );

  // Away from the mean, so that a product such as u·uₓ counts even where the mean is zero.
  const levels = shifts.map((shift, k) => shift + sizes[k]);
  return {
    inputs: problem.coordinates.map(({ lower, upper }) => ({ shift: (lower + upper) / 2, size: (upper - lower) / 2 })),
    outputs: indices.map((k) => ({ shift: shifts[k], size: sizes[k] })),
    residuals: trials.map((term) => term.map((trial) => trial.response(levels, sizes, NETWORK_PHASE) || 1)),
  };
}
