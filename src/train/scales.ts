/**
 * Automatic scaling: brings a problem's coordinates, unknowns and residuals to a size near one. It reads the
 * equation, the conditions and any labels, and never the reference.
 */
import { gradient } from '../expr/differentiate';
import { evaluate, evaluateOne, type Values } from '../expr/evaluate';
import { abs, div, type Expr, max, mul, number, ONE, square, sum } from '../expr/graph';
import { substitute, variablesOf } from '../expr/traverse';
import { type Derivative, derivativesIn } from '../problem/derivatives';
import { bindingsAt, guessesOf } from '../problem/points';
import { found, type Points, type Problem, type Samples, unknown } from '../problem/problem';
import { randomStream } from '../problem/random';
import { samplePoints } from '../problem/sampling';
import { withPeak } from './peaks';
import { unitFor } from './units';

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
  /** The square of the factor by which each has changed since, as an expression of the constants to find. */
  drifts: Expr[][];
}

const UNIT: Scale = { shift: 0, size: 1 };
const [SAMPLE_POINTS, DRIFT_POINTS] = [256, 4];
/** A solution is taken to be half a wave across the domain; a fresh network has slopes near 1 on inputs in [−1, 1]. */
const [SOLUTION_PHASE, NETWORK_PHASE] = [Math.PI, 2];

/**
 * A peak changes the scales only if the sample missed it by more than a network's weights can make up. Saved runs
 * depend on the scales that were enough for them.
 */
const MISSED_PEAK = 1e6;

export const unitScales = (problem: Problem): Scales => ({
  inputs: problem.coordinates.map(() => UNIT),
  outputs: problem.unknowns.map(() => UNIT),
  residuals: problem.terms.map(({ residuals }) => residuals.map(() => 1)),
  drifts: problem.terms.map(({ residuals }) => residuals.map(() => ONE)),
});

const finite = (values: Iterable<number>): number[] => [...values].filter(Number.isFinite);
const mean = (values: number[]): number => values.reduce((total, value) => total + value / values.length, 0);
export const rootMeanSquare = (values: Iterable<number>): number => Math.sqrt(mean(finite(values).map((v) => v * v)));

/** One residual component, tried on unknowns that are the same everywhere. */
class SampledResidual {
  readonly derivatives: Derivative[];
  /** Whether it has a constant to find, whose guess may be wrong by orders of magnitude. */
  readonly isGuessed: boolean;

  constructor(
    private readonly problem: Problem,
    private readonly residual: Expr,
    private readonly points: Points,
  ) {
    this.derivatives = derivativesIn(problem, [residual]);
    this.isGuessed = problem.found.some((_, k) => variablesOf([residual]).includes(found(k)));
  }

  involves(index: number): boolean {
    return this.derivatives.some((derivative) => derivative.index === index);
  }

  /** The residual, then its coefficient of each derivative. */
  private parts(): Expr[] {
    return [
      this.residual,
      ...gradient(
        this.residual,
        this.derivatives.map(({ node }) => node),
      ),
    ];
  }

  /** Everything but the constants to find. */
  private bindings(levels: number[]): Map<Expr, Values> {
    return new Map<Expr, Values>([
      ...bindingsAt(this.problem, this.points),
      ...this.derivatives.map(({ node, index, axes }) => [node, axes.length === 0 ? levels[index] : 0] as const),
    ]);
  }

  private at(levels: number[]): Float64Array[] {
    return evaluate(this.parts(), new Map([...this.bindings(levels), ...guessesOf(this.problem)]), this.points.count);
  }

  /** The size of each derivative when each unknown varies by its amplitude, through `phase` radians across the domain. */
  private swings(amplitudes: number[], phase: number): number[] {
    const wavenumbers = this.problem.coordinates.map(({ lower, upper }) => phase / (upper - lower));
    return this.derivatives.map(({ index, axes }) =>
      axes.reduce((size, axis) => size * wavenumbers[axis], amplitudes[index]),
    );
  }

  /** The values that it prescribes for an unknown, if it is a condition on that value alone. */
  prescribed(index: number): number[] {
    if (this.derivatives.length !== 1 || this.derivatives[0].node !== unknown(index)) return [];
    const [miss, slope] = this.at(this.problem.unknowns.map(() => 0));
    return finite(miss.map((value, n) => -value / slope[n]));
  }

  /** The same, with a point on the peak of its miss if that is narrow. */
  atPeak(levels: number[]): SampledResidual {
    const at = (points: Points): SampledResidual => new SampledResidual(this.problem, this.residual, points);
    const points = withPeak(this.problem, this.points, (others) => at(others).at(levels)[0].map(Math.abs));
    return points === this.points ? this : at(points);
  }

  miss(levels: number[]): number {
    return rootMeanSquare(this.at(levels)[0]);
  }

  /** How much it changes with those swings. */
  response(levels: number[], amplitudes: number[], phase: number): number {
    const [, ...coefficients] = this.at(levels);
    return Math.hypot(...this.swings(amplitudes, phase).map((swing, k) => swing * rootMeanSquare(coefficients[k])));
  }

  /** Miss² + response² on a few points, as a function of the constants to find, over its value at their guesses. */
  drift(levels: number[], amplitudes: number[], size: number): Expr {
    const factors = [1, ...this.swings(amplitudes, NETWORK_PHASE)];
    // Far from one, `abs` keeps a factor from being moved out of its square, where both would overflow.
    const guarded = (part: Expr): Expr => (unitFor(size) === 1 ? part : abs(part));
    const parts = this.parts().map((part, k) => guarded(mul(factors[k] / size, part)));
    const bindings = [...this.bindings(levels)];
    const places = Array.from(
      { length: DRIFT_POINTS },
      (_, n) =>
        new Map(bindings.map(([node, values]) => [node, number(typeof values === 'number' ? values : values[n])])),
    );
    const total = sum(parts.map((part) => sum(places.map((place) => square(substitute([part], place)[0])))));
    const first = evaluateOne(total, guessesOf(this.problem));
    return first > 0 && first < Infinity ? max(div(total, first), 1e-24) : ONE;
  }
}

function scalesFrom(problem: Problem, sampled: SampledResidual[][], labelled: Samples | null): Scales {
  const indices = problem.unknowns.map((_, index) => index);
  const known = indices.map((k) => [
    ...sampled.flat().flatMap((residual) => residual.prescribed(k)),
    ...finite(labelled?.values[k] ?? []),
  ]);
  const shifts = known.map(mean);

  /** The amplitude that an unknown needs to cancel what is left of a residual at the mean levels. */
  const amplitudes = (k: number, chosen: SampledResidual[]): number[] =>
    chosen.map(
      (residual) =>
        residual.miss(shifts) /
        residual.response(
          shifts,
          indices.map((index) => Number(index === k)),
          SOLUTION_PHASE,
        ),
    );
  // What is left of a constant, after its own mean is taken off, is rounding and not a size.
  const largest = (k: number, sizes: number[]): number =>
    Math.max(0, ...finite(sizes).filter((size) => size > 1e-9 * Math.abs(shifts[k])));
  const own = indices.map((k) => {
    const isMeasured = finite(labelled?.values[k] ?? []).length > 1;
    const alone = sampled
      .flat()
      .filter((residual) => indices.every((index) => residual.involves(index) === (index === k)))
      .filter((residual) => !(residual.isGuessed && isMeasured));
    return largest(k, [rootMeanSquare(known[k].map((value) => value - shifts[k])), ...amplitudes(k, alone)]);
  });
  const sizes = indices.map(
    (k) => own[k] || Math.max(...own) || largest(k, amplitudes(k, sampled.flat())) || Math.abs(shifts[k]) || 1,
  );

  // Away from the mean, so that a product such as u·uₓ counts even where the mean is zero.
  const levels = shifts.map((shift, k) => shift + sizes[k]);
  const sizeOf = (residual: SampledResidual): number =>
    Math.hypot(residual.response(levels, sizes, NETWORK_PHASE), residual.isGuessed ? residual.miss(levels) : 0) || 1;
  return {
    inputs: problem.coordinates.map(({ lower, upper }) => ({ shift: (lower + upper) / 2, size: (upper - lower) / 2 })),
    outputs: indices.map((k) => ({ shift: shifts[k], size: sizes[k] })),
    residuals: sampled.map((term) => term.map(sizeOf)),
    drifts: sampled.map((term) =>
      term.map((residual) => (residual.isGuessed ? residual.drift(levels, sizes, sizeOf(residual)) : ONE)),
    ),
  };
}

export function automaticScales(problem: Problem, labelled: Samples | null): Scales {
  const sampled = problem.terms.map(({ region, residuals }, term) => {
    const points = samplePoints(problem, region, SAMPLE_POINTS, 'latin-hypercube', randomStream(0, 'scales', term));
    return residuals.map((residual) => new SampledResidual(problem, residual, points));
  });
  const scales = scalesFrom(problem, sampled, labelled);
  const shifts = scales.outputs.map(({ shift }) => shift);
  const peaked = sampled.map((term) => term.map((residual) => residual.atPeak(shifts)));
  if (peaked.flat().every((residual) => sampled.flat().includes(residual))) return scales;
  const closer = scalesFrom(problem, peaked, labelled);
  return closer.outputs.some(({ size }, k) => size > MISSED_PEAK * scales.outputs[k].size) ? closer : scales;
}
