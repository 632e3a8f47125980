/**
 * Gauss–Newton with Levenberg–Marquardt damping. With the weighted residuals r and their Jacobian J, a step is
 *
 *     v = −(JᵀJ + μI)⁻¹ Jᵀr,        a = −(JᵀJ + μI)⁻¹ Jᵀr″,        δ = v + a/2
 *
 * where r″ is the second derivative of r along v (geodesic acceleration, arXiv:1201.5885): it bends the step to follow
 * a curved valley. A step that lowers the objective is kept and μ falls; otherwise μ rises and the same JᵀJ is solved
 * again. The engine builds JᵀJ in float32, and the host solves in float64.
 */
import { type Batch, type YieldControl, HALT, type Executable, type Op } from '../../engine/contract';
import { type Cholesky, createCholesky } from '../../engine/cpu/cholesky';
import { gradient } from '../../expr/differentiate';
import { add, type Expr, mul, sqrt, sub, sum } from '../../expr/graph';
import { assignments, map, sumOver } from '../declarations';
import { type DeviceModel, squaredNorm } from '../deviceModel';
import { differentiate, type Squares } from '../physics';
import { gradientOf, previousOf, type StepSolver } from './optimizer';

const FIRST_DAMPING = 1;
const [RELAX, TIGHTEN] = [1 / 3, 3];
const [LEAST_DAMPING, MOST_DAMPING] = [1e-15, 1e6];
const MAX_TRIES = 12;
/** The rounding of JᵀJ, relative to its diagonal. Damping each weight by at least this keeps the matrix definite. */
const ROUNDING = 1e-6;
/** r″ is a central difference over this share of v. */
const PROBE = 0.5;

/** A step in θ is taken along a straight line in the constant, sinh θ, in which most equations are linear. */
const movedConstant = (theta: number, step: number): number => Math.asinh(Math.sinh(theta) + Math.cosh(theta) * step);

/**
 * A constant whose guess is far too small barely moves the residuals, and μ would hold it for ever. So its share of μ
 * halves at each iteration, down to its own diagonal entry of JᵀJ. By then the network has fitted the samples.
 */
const constantDamping = (diagonal: number, iteration: number): number =>
  Math.max(Math.min(1, diagonal), 0.5 ** iteration, 1e-30);

function programsOf(model: DeviceModel, squares: Squares[], gram: Expr, objective: Expr): StepSolver['programs'] {
  const { declarations, network, foundParameters } = model;
  const rows = squares.map(({ batch, components }, b) => ({
    batch,
    total: declarations.buffer(`gaussNewton.total${b}`),
    components: components.map(({ residual, weight }, c) => {
      const [here, ahead, trial] = ['here', 'ahead', 'trial'].map((at) =>
        declarations.buffer(`gaussNewton.${at}${b}.${c}`, batch.count),
      );
      return { r: mul(sqrt(weight), residual), here, ahead, trial };
    }),
  }));
  const evaluate = (at: 'here' | 'ahead' | 'trial'): Op[] => [
    {
      kind: 'pass',
      network,
      batches: rows.map(({ batch, components }) => ({
        ...batch,
        assign: assignments(components.map((row) => [row[at], row.r])),
      })),
    },
    ...rows.map(({ batch, components, total }) =>
      sumOver(batch.count, [total, squaredNorm(components.map((row) => row[at]))]),
    ),
    map(1, [objective, sum(rows.map(({ total }) => total))]),
  ];
  const jacobian = rows.flatMap(({ batch, components }) =>
    components.map(({ r }): Batch => ({
      ...batch,
      assign: {},
      objective: r,
      extraColumns: gradient(r, foundParameters),
    })),
  );
  // With `trial` taken behind, the gradient of Σ r″·r is Jᵀr″.
  const curvature = rows.map(({ batch, components }) => ({
    ...batch,
    assign: {},
    objective: sum(
      components.map(({ r, here, ahead, trial }) => mul(PROBE ** -2, add(sub(ahead, here), sub(trial, here)), r)),
    ),
  }));
  return {
    linearise: [...evaluate('here'), { kind: 'gram', network, batches: jacobian, target: gram.name }],
    ahead: evaluate('ahead'),
    trial: evaluate('trial'),
    curvature: differentiate(model, curvature),
  };
}

const joined = (parts: Float32Array[]): Float64Array => Float64Array.from(parts.flatMap((part) => [...part]));

export function gaussNewton(model: DeviceModel, squares: Squares[]): StepSolver {
  const { declarations } = model;
  const names = [model.network.weights, ...model.foundParameters.map(({ name }) => name)];
  const gradients = names.map((name) => gradientOf(declarations, name).name);
  const previous = names.map((name) => previousOf(declarations, name).name);
  const size = names.reduce((total, name) => total + declarations.lengths[name], 0);
  const weights = declarations.lengths[names[0]];
  const gram = declarations.buffer('gaussNewton.gram', size ** 2);
  const objective = declarations.buffer('gaussNewton.objective');
  const damping = declarations.persistent('gaussNewton.damping', [FIRST_DAMPING]);
  let cholesky: Cholesky | undefined;

  function place(executable: Executable, values: Float64Array, buffers = names): void {
    let end = 0;
    for (const name of buffers) executable.write(name, values.subarray(end, (end += declarations.lengths[name])));
  }

  async function run(executable: Executable, yieldControl?: YieldControl): Promise<void> {
    const [[halted], [iteration], [startDamping], ...parts] = await executable.read([
      HALT,
      'iteration',
      damping.name,
      ...names,
      ...gradients,
    ]);
    if (halted) return;
    const theta = joined(parts.slice(0, names.length));
    // The gradient of Σr² is 2Jᵀr.
    const downhill = joined(parts.slice(names.length)).map((slope) => -slope / 2);
    await executable.run(['linearise']);
    const [[before], jtj] = await executable.read([objective.name, gram.name]);
    const factors = (cholesky ??= await createCholesky(size));

    async function runAt(program: string, step: Float64Array, share: number): Promise<void> {
      place(
        executable,
        theta.map((value, i) => (i < weights ? value + share * step[i] : movedConstant(value, share * step[i]))),
      );
      await executable.run([program]);
    }

    /** Leaves the parameters at the end of the step, and says whether it was worth taking. */
    async function attempt(mu: number): Promise<boolean> {
      const diagonal = theta.map(
        (_, i) =>
          mu * (i < weights ? 1 : constantDamping(jtj[i * (size + 1)], iteration)) + ROUNDING * jtj[i * (size + 1)],
      );
      if (!(await factors.factor(jtj, diagonal, yieldControl))) return false;
      const v = factors.solve(downhill);
      await runAt('ahead', v, PROBE);
      await runAt('trial', v, -PROBE);
      await runAt('curvature', v, 0);
      const minusA = factors.solve(joined(await executable.read(gradients)));
      await runAt(
        'trial',
        v.map((value, i) => value - minusA[i] / 2),
        1,
      );
      const [[after]] = await executable.read([objective.name]);
      return after < before;
    }

    let mu = startDamping;
    let accepted = false;
    for (let tries = 0; tries < MAX_TRIES && !accepted; tries++) {
      accepted = await attempt(mu);
      // Nothing is left to try once rounding, and not damping, decides whether a step helps.
      if (!accepted && mu >= MOST_DAMPING) break;
      mu = Math.min(MOST_DAMPING, Math.max(LEAST_DAMPING, mu * (accepted ? RELAX : TIGHTEN)));
    }
    if (!accepted) place(executable, theta);
    place(executable, theta, previous);
    executable.write(damping.name, [mu]);
  }

  return { programs: programsOf(model, squares, gram, objective), run };
}
