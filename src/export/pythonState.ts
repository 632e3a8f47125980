/** The part of an exported script that holds a run's state: its weights, points, labels and optimisers. */
import type { Network } from '../engine/contract';
import { layersOf } from '../engine/network';
import { ONE } from '../expr/graph';
import { patchesOf } from '../problem/patches';
import type { Points, Term } from '../problem/problem';
import { discriminatorOf, generatorOf } from '../train/networks';
import { drawnPoints } from '../train/resampling';
import { forTerm, isAdversarial, isWeightedTerm, type Settings } from '../train/settings';
import { batchPoints, type Setup } from '../train/setup';
import type { SavedRun } from '../train/run';
import { base64Of } from '../formats/stored';
import { usesRad } from './pythonLoop';
import { literal, pythonFunction, section, usesNormals } from './pythonText';

/** DGM's next few batches go along, so that the first losses can be compared. The script draws the rest. */
const STORED_BATCHES = 10;

export const functionName = ({ name }: Term, k: number): string =>
  k === 0
    ? 'equation'
    : `condition${k}_${name
        .toLowerCase()
        .match(/[a-z\d]+/g)
        ?.join('_')
        .slice(0, 30)}`;

const sizesOf = (network: Network): number[] => [network.inputs, ...layersOf(network).map(({ outputs }) => outputs)];

const hasDrift = ({ scales }: Setup, term: number): boolean => scales.drifts[term].some((drift) => drift !== ONE);

export const driftFunctions = (setup: Setup): string[] =>
  setup.scales.drifts.flatMap((drifts, k) =>
    hasDrift(setup, k)
      ? [
          `# By how much the square of each residual's scale has changed with the constants.\n${pythonFunction(`drifts${k}`, setup.problem, drifts)}`,
        ]
      : [],
  );

/** The statements that rebuild the run's state, and the arrays that they read. */
export function statePart(setup: Setup, settings: Settings, { iteration, buffers }: SavedRun['checkpoint']): string {
  const { problem, labelled, scales } = setup;
  const arrays = new Map<string, Float32Array | Float64Array>(
    Object.entries(buffers).filter(([name]) => /^(G|D|theta)\b(?!.*\.(previous|ready)$)/.test(name)),
  );
  const table = (name: string, columns: Float64Array[], ...shape: number[]): string => {
    const width = columns.length;
    arrays.set(
      name,
      new Float64Array(width * columns[0].length).map((_, at) => columns[at % width][Math.floor(at / width)]),
    );
    return `stored(${[literal(name), ...shape, -1, width].join(', ')})`;
  };
  const columnsOf = (term: Term, { coordinates, normals = [] }: Points): Float64Array[] =>
    usesNormals(problem, term.residuals) ? [...coordinates, ...normals] : coordinates;
  const weighting = (k: number): string => {
    const name = `${settings.weighting === 'pw' ? 'logWeight' : 'attention'}.${k}`;
    arrays.set(name, buffers[name]);
    if (settings.weighting === 'rba') return `Attention(stored("${name}"))`;
    return `PointWeighting(stored("${name}"), e=${forTerm(settings.e, k)}, q=${forTerm(settings.q, k)})`;
  };
  const terms = problem.terms.map((term, k) => {
    const points = k === 0 && usesRad(settings) ? drawnPoints(setup, buffers['resampling.draw']) : setup.points[k];
    const region = patchesOf(problem, term.region).map((patch) => ({ ...patch, free: undefined }));
    return [
      `    Term(\n        ${functionName(term, k)}`,
      `weight=${forTerm(settings.lambda, k)}`,
      `scales=${literal(scales.residuals[k])}`,
      `points=${table(`points.${k}`, columnsOf(term, points))}`,
      `region=[${region.map(literal).join(',\n                ')}]`,
      ...(hasDrift(setup, k) ? [`drifts=drifts${k}`] : []),
      ...(isWeightedTerm(settings, k) ? [`weighting=${weighting(k)}`] : []),
    ].join(',\n        ');
  });
  const batches = (): string[] => {
    const next = Array.from({ length: STORED_BATCHES }, (_, ahead) =>
      batchPoints(problem, settings, iteration + ahead),
    );
    return problem.terms.map((term, k) => {
      const each = next.map((points) => columnsOf(term, points[k]));
      const joined = each[0].map((_, column) => Float64Array.from(each.flatMap((columns) => [...columns[column]])));
      return `list(${table(`batches.${k}`, joined, STORED_BATCHES)})`;
    });
  };
  const network = (name: string, shape: Network): string =>
    `${name} = [layer.requires_grad_() for layer in layers("${name}", ${literal(sizesOf(shape))})]`;
  const optimiser = { adam: 'Adam', sgd: 'Sgd', soap: 'Soap', 'gauss-newton': '' }[settings.optimizer];
  const hasData = settings.method === 'pinn+data';
  const lines = [
    network('G', generatorOf(problem, settings)),
    'THETA = [stored(f"theta.{k}").requires_grad_() for k in range(len(FOUND))]',
    `TERMS = [\n${terms.map((term) => `${term},\n    ),\n`).join('')}]`,
    settings.method === 'dgm' && `BATCHES = [${batches().join(', ')}]`,
    labelled &&
      `LABELS = Labels(${table('labels.points', labelled.points.coordinates)}, ${table('labels.values', labelled.values)}, weight=${hasData ? settings.dataWeight : 1})`,
    optimiser
      ? `OPTIMISERS = [${optimiser}("G", G)] + [${optimiser === 'Soap' ? 'Adam' : optimiser}(f"theta.{k}", [theta]) for k, theta in enumerate(THETA)]`
      : `OPTIMISER = GaussNewton(TERMS${hasData ? ' + [LABELS]' : ''}, damping=${buffers['gaussNewton.damping'][0]})`,
    isAdversarial(settings) &&
      `${network('D', discriminatorOf(problem, settings))}\nD_OPTIMISER = ${optimiser}("D", D)`,
  ];
  const stored = [...arrays].map(
    ([name, values]) => `    "${name}": (torch.float${8 * values.BYTES_PER_ELEMENT}, "${base64Of(values)}"),`,
  );
  return section(
    `The state at iteration ${iteration}`,
    `STORED = {\n${stored.join('\n')}\n}`,
    lines.filter(Boolean).join('\n'),
  );
}
