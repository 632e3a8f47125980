/** What each optimiser can do and what it costs. Each also has an entry in `program.ts` and in `export/pythonParts.ts`. */
import { sum } from 'd3-array';
import type { Layer } from '../../engine/network';
import type { Settings } from '../settings';

export type Optimizer = 'adam' | 'sgd' | 'soap' | 'gauss-newton';

export interface Cost {
  /** Multiply-adds in an iteration, at the pace of the engines' matrix products. */
  work: number;
  floats: number;
}

/** A network as it is trained. */
export interface Workload {
  layers: Layer[];
  weights: number;
  /** Residual components, over all points. */
  residuals: number;
  /** The work of one gradient. */
  gradient: number;
}

interface OptimizerEntry {
  label: string;
  help: string;
  hasRate: boolean;
  needsLeastSquares: boolean;
  maxWeights: number;
  /** About how many steps of Adam take the time of one of its own, at the presets' sizes. */
  stepTime: number;
  /** The rate and decay that suit it. */
  rates(settings: Pick<Settings, 'width' | 'steps'>): Partial<Settings>;
  /** Beyond that of the gradient. */
  cost(workload: Workload): Cost;
}

/** An eigendecomposition of size n takes the host as long as 250·n³ multiply-adds do, once in ten iterations. */
const EIGENBASIS_WORK = 25;

function soapCost({ layers, weights }: Workload): Cost {
  const sides = layers.map(({ inputs, outputs }) => [inputs + 1, outputs]);
  return {
    work: sum(sides, ([m, n]) => 4 * m * n * (m + n) + EIGENBASIS_WORK * (m ** 3 + n ** 3)),
    // Two moments, four rotated copies, and the padded operands of eight products; then covariances and bases.
    floats: 20 * weights + 4 * sum(sides, ([m, n]) => m ** 2 + n ** 2),
  };
}

const FIRST_ORDER = { hasRate: true, needsLeastSquares: false, maxWeights: Infinity, stepTime: 1 };

export const OPTIMIZERS: Record<Optimizer, OptimizerEntry> = {
  adam: {
    ...FIRST_ORDER,
    label: 'Adam',
    help: 'Trains with Adam, as the paper does.',
    rates: () => ({ rate: 1e-3, decay: 1 }),
    cost: ({ weights }) => ({ work: 10 * weights, floats: 2 * weights }),
  },
  sgd: {
    ...FIRST_ORDER,
    label: 'SGD',
    help: 'Trains with plain gradient descent.',
    rates: () => ({ rate: 1e-2, decay: 1 }),
    cost: ({ weights }) => ({ work: weights, floats: 0 }),
  },
  soap: {
    ...FIRST_ORDER,
    label: 'SOAP',
    help: 'Trains with SOAP: Adam in a rotated basis, which gets much further in the same time.',
    rates: ({ width, steps }) => ({
      rate: width > 32 ? 3e-3 : 1e-2,
      decay: 30,
      decaySteps: Math.max(1, Math.min(steps, 10_000)),
    }),
    cost: soapCost,
  },
  'gauss-newton': {
    label: 'Gauss–Newton',
    help: 'Trains with Gauss–Newton: few, costly steps that reach the smallest errors.',
    hasRate: false,
    needsLeastSquares: true,
    // JᵀJ then fills half of the largest buffer that WebGPU guarantees, and one solve takes about a second.
    maxWeights: 4000,
    stepTime: 25,
    rates: () => ({}),
    // Half of JᵀJ, at twice a pass's pace; the factorisation, in float64; and the passes that try a step.
    cost: ({ weights, residuals, gradient }) => ({
      work: (residuals * weights ** 2) / 4 + weights ** 3 / 3 + 3 * gradient,
      floats: 5 * weights ** 2 + 3 * residuals,
    }),
  },
};

export const OPTIMIZER_NAMES = Object.keys(OPTIMIZERS) as Optimizer[];
