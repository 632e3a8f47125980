/** The Python of each optimiser and weighting scheme. Methods, activations and architectures need none of their own. */
import type { Optimizer } from '../train/optimizers/table';
import { forTerm, hasDataTerm, isAdversarial, type Settings } from '../train/settings';
import type { Checkpoint } from '../train/state';
import type { WeightingScheme } from '../train/weightings';
import adam from './python/adam.py?raw';
import gaussNewton from './python/gaussNewton.py?raw';
import pw from './python/pw.py?raw';
import rba from './python/rba.py?raw';
import sgd from './python/sgd.py?raw';
import soap from './python/soap.py?raw';

interface OptimizerPart {
  sources: string[];
  /** Statements that define `OPTIMISERS` (and `D_OPTIMISER`) if it has a rate, and `OPTIMISER` if not. */
  create(settings: Settings, buffers: Checkpoint['buffers']): string[];
}

const updateRules =
  (forNetworks: string, forConstants = forNetworks): OptimizerPart['create'] =>
  (settings) => [
    `OPTIMISERS = [${forNetworks}("G", G)] + [${forConstants}(f"theta.{k}", [theta]) for k, theta in enumerate(THETA)]`,
    ...(isAdversarial(settings) ? [`D_OPTIMISER = ${forNetworks}("D", D)`] : []),
  ];

export const OPTIMIZER_PARTS: Record<Optimizer, OptimizerPart> = {
  sgd: { sources: [sgd], create: updateRules('Sgd') },
  adam: { sources: [sgd, adam], create: updateRules('Adam') },
  soap: { sources: [sgd, adam, soap], create: updateRules('Soap', 'Adam') },
  'gauss-newton': {
    sources: [gaussNewton],
    create: (settings, buffers) => [
      `OPTIMISER = GaussNewton(TERMS${hasDataTerm(settings) ? ' + [LABELS]' : ''}, damping=${buffers['gaussNewton.damping'][0]})`,
    ],
  },
};

interface WeightingPart {
  source: string;
  /** An expression, given one for the term's stored state. */
  create(state: string, settings: Settings, term: number): string;
}

export const WEIGHTING_PARTS: Record<WeightingScheme, WeightingPart> = {
  pw: {
    source: pw,
    create: (state, { e, q }, term) => `PointWeighting(${state}, e=${forTerm(e, term)}, q=${forTerm(q, term)})`,
  },
  rba: { source: rba, create: (state) => `Attention(${state})` },
};
