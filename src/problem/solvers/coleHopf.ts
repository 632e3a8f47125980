/**
 * Burgers' equation u_t + c·u·u_x = ν·u_xx by the Cole–Hopf integral
 *
 *     u(t, x) = ∫ u₀(y) w(y) dy / ∫ w(y) dy,     w = exp(−(x − y)²/4νt − c·F(y)/2ν),     F′ = u₀,
 *
 * with u₀ continued over the whole line: periodically, or by odd reflection in ends that are held at zero.
 * The trapezoid rule follows the narrow peaks that w has at a small viscosity, which Gauss–Hermite nodes step over.
 */
import type { Expr } from '../../expr/graph';
import { unknown } from '../problem';
import { type Evolution, initialValues, type Flow, type Solver } from './evolution';
import { coefficients } from './polynomial';

const CELLS = 4096;
/** w is neglected where it is below exp(−CUTOFF) of its peak. */
const CUTOFF = 23;
const MAX_NODES = 4096;
/** Halving the step must change u by less than this share of max |u₀|. */
const TOLERANCE = 1e-7;

/** u₀ and F over one period, as a polynomial in each cell. */
class Profile {
  readonly height: number;
  readonly steepness: number;
  private readonly cells: number;
  private readonly step: number;
  /** For each cell: F at its start, then u₀ = a + b·s + c·s² for s in [0, 1]. */
  private readonly table: Float64Array;
  private readonly gain: number;

  constructor(evolution: Evolution) {
    const step = (evolution.space.upper - evolution.space.lower) / CELLS;
    const [u] = initialValues(evolution, 2 * CELLS + 1, step / 2);
    this.step = step;
    this.cells = evolution.ends === 'zero' ? 2 * CELLS : CELLS;
    this.table = new Float64Array(4 * this.cells);
    let F = 0;
    for (let cell = 0; cell < this.cells; cell++) {
      const [left, middle, right] = [0, 1, 2].map((k) =>
        cell < CELLS ? u[2 * cell + k] : -u[4 * CELLS - 2 * cell - k],
      );
      this.table.set([F, left, 4 * middle - 3 * left - right, 2 * (left + right) - 4 * middle], 4 * cell);
      F += (step * (left + 4 * middle + right)) / 6;
    }
    this.gain = F;
    this.height = u.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    this.steepness = u.reduce((most, value, n) => Math.max(most, n && Math.abs(value - u[n - 1]) / (step / 2)), 0);
  }

  /** Writes F and u₀ at `count` points, `spacing` apart from `start`. */
  sample(start: number, spacing: number, count: number, F: Float64Array, u: Float64Array): void {
    const { table, cells, step, gain } = this;
    for (let n = 0; n < count; n++) {
      const position = (start + n * spacing) / step;
      const cell = Math.floor(position);
      const periods = Math.floor(cell / cells);
      const i = 4 * (cell - periods * cells);
      const s = position - cell;
      u[n] = table[i + 1] + s * (table[i + 2] + s * table[i + 3]);
      F[n] =
        periods * gain + table[i] + step * s * (table[i + 1] + s * (table[i + 2] / 2 + s * table[i + 3] * (1 / 3)));
    }
  }
}

function solve(c: number, nu: number, evolution: Evolution): Flow | null {
  const profile = new Profile(evolution);
  const duration = evolution.time.upper - evolution.time.lower;
  const length = evolution.space.upper - evolution.space.lower;
  const [exponents, values] = [new Float64Array(MAX_NODES + 1), new Float64Array(MAX_NODES + 1)];

  /** `fineness` nodes span the narrowest peak's standard deviation. NaN if that takes too many. */
  function integrate(t: number, x: number, fineness: number): number {
    const spacing = Math.min(Math.sqrt((2 * nu) / (1 / t + Math.abs(c) * profile.steepness)), length / 8) / fineness;
    const half = t > 0 ? Math.ceil((t * Math.abs(c) * profile.height + Math.sqrt(4 * nu * t * CUTOFF)) / spacing) : 0;
    if (!(2 * half <= MAX_NODES)) return NaN;
    const count = 2 * half + 1;
    profile.sample(half ? x - half * spacing : x, half ? spacing : 0, count, exponents, values);
    if (!half) return values[0];
    const [spread, pull] = [(spacing * spacing) / (4 * nu * t), c / (2 * nu)];
    let peak = -Infinity;
    for (let n = 0; n < count; n++) {
      exponents[n] = -spread * (n - half) * (n - half) - pull * exponents[n];
      if (exponents[n] > peak) peak = exponents[n];
    }
    let [moment, mass] = [0, 0];
    for (let n = 0; n < count; n++) {
      if (exponents[n] < peak - CUTOFF) continue;
      const w = Math.exp(exponents[n] - peak);
      moment += w * values[n];
      mass += w;
    }
    return moment / mass;
  }

  // Early times are probed most, and the last time too: it needs the most nodes.
  const probes = Array.from({ length: 256 }, (_, n) => [
    duration * ((n + 1) / 256) ** 2,
    length * ((n * 0.618034) % 1),
  ]);
  const settles = (fineness: number): boolean =>
    probes.every(
      ([t, x]) => Math.abs(integrate(t, x, fineness) - integrate(t, x, 2 * fineness)) <= TOLERANCE * profile.height,
    );
  const fineness = [1, 2, 4, 8, 16, 32].find(settles);
  return fineness ? (elapsed, offsets) => [elapsed.map((t, n) => integrate(t, offsets[n], fineness))] : null;
}

export const coleHopf: Solver = {
  name: 'Cole–Hopf',
  scope: 'u_t + c*u*u_x = nu*u_xx with nu above 0, an initial state, and ends that are periodic or held at 0',
  recognise(equations, evolution) {
    const { t, x, initial } = evolution;
    const u = (...axes: number[]): Expr => unknown(0, axes);
    const [, c, diffusion] = coefficients(equations[0], [[u(t)], [u(), u(x)], [u(x, x)]]) ?? [];
    if (equations.length !== 1 || initial.length !== 1 || !(diffusion < 0)) return null;
    return { parameters: [c, diffusion], solve: () => solve(c, -diffusion, evolution) };
  },
};
