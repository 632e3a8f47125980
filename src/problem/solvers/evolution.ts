/** The kind of problem that both solvers take: an initial state on an interval, with ends that are periodic or zero. */
import { gradient } from '../../expr/differentiate';
import { evaluate } from '../../expr/evaluate';
import { coordinate, fieldOf } from '../../expr/fields';
import { div, type Expr, number, ZERO } from '../../expr/graph';
import { substitute, variablesOf } from '../../expr/traverse';
import { type Coordinate, type Problem, type Term, unknown } from '../problem';

export interface Evolution {
  /** The axes of time and space. */
  t: number;
  x: number;
  time: Coordinate;
  space: Coordinate;
  /** Each unknown at the first time, over `coordinate(x)` alone. */
  initial: Expr[];
  ends: 'periodic' | 'zero';
}

/** Each unknown at given times since the start and distances from the lower end. */
export type Flow = (elapsed: Float64Array, offsets: Float64Array) => Float64Array[];

/** A problem of the form that a solver knows. Equal parameters give equal flows. */
export interface Recognised {
  parameters: number[];
  /** Null if the result would not be accurate. */
  solve(): Flow | null;
}

export interface Solver {
  name: string;
  /** What it solves, for a notice. */
  scope: string;
  recognise(equations: Expr[], evolution: Evolution): Recognised | null;
}

/** The initial state at `count` points, spaced `step` apart from the lower end. */
export function initialValues({ initial, x, space }: Evolution, count: number, step: number): Float64Array[] {
  const positions = Float64Array.from({ length: count }, (_, n) => space.lower + n * step);
  return evaluate(initial, new Map([[coordinate(x), positions]]), count);
}

/** The value that conditions give each of `count` unknowns where `axis` is `place`, if they say that and no more. */
function valuesOn(terms: Term[], count: number, axis: number, place: number): Expr[] | null {
  const unknowns = Array.from({ length: count }, (_, index) => unknown(index));
  const values = new Map<Expr, Expr>();
  for (const residual of substitute(
    terms.flatMap((term) => term.residuals),
    new Map([[coordinate(axis), number(place)]]),
  )) {
    const [u, ...others] = variablesOf([residual]).filter(fieldOf);
    if (others.length > 0 || !unknowns.includes(u)) return null;
    const [slope] = gradient(residual, [u]);
    if (slope.op !== 'number' || slope === ZERO) return null;
    const value = div(substitute([residual], new Map([[u, ZERO]]))[0], -slope.value);
    if ((values.get(u) ?? value) !== value) return null;
    values.set(u, value);
  }
  return values.size === count ? unknowns.map((u) => values.get(u) as Expr) : null;
}

/** `terms` are the problem's, with numbers in place of its constants. */
export function evolutionOf(problem: Problem, [, ...conditions]: Term[]): Evolution | null {
  const { coordinates, timeAxis: t, periodicAxes, unknowns } = problem;
  if (t === null || coordinates.length !== 2 || periodicAxes.includes(t)) return null;
  const x = 1 - t;
  const [time, space] = [coordinates[t], coordinates[x]];
  const on = (axis: number, place: number): Term[] =>
    conditions.filter(({ region }) =>
      region.kind === 'face'
        ? region.axis === axis && region.value === place
        : region.kind === 'boundary' && axis === x,
    );

  const initial = valuesOn(on(t, time.lower), unknowns.length, t, time.lower);
  if (!initial || variablesOf(initial).some((node) => node !== coordinate(x))) return null;

  const isZeroAt = (end: number): boolean =>
    valuesOn(on(x, end), unknowns.length, x, end)?.every(({ value }) => Math.abs(value) < 1e-14) ?? false;
  const ends = periodicAxes.includes(x) ? 'periodic' : 'zero';
  if (ends === 'zero' && !(isZeroAt(space.lower) && isZeroAt(space.upper))) return null;

  const used = [on(t, time.lower), ...(ends === 'zero' ? [on(x, space.lower), on(x, space.upper)] : [])].flat();
  if (conditions.some((term) => term.region.kind !== 'periodic' && !used.includes(term))) return null;
  return { t, x, time, space, initial, ends };
}
