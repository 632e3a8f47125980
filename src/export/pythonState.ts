/** The part of an exported script that holds a run's state: its weights, points, labels and optimisers. */
import { layersOf, type Network } from '../engine/network';
import { ONE } from '../expr/graph';
import { patchesOf } from '../problem/patches';
import type { Points, Term } from '../problem/problem';
import { discriminatorOf } from '../train/model';
import { drawnPoints } from '../train/resampling';
import {
  forTerm,
  hasDataTerm,
  hasFixedPoints,
  isAdversarial,
  isWeightedTerm,
  type Settings,
  usesRad,
} from '../train/settings';
import { batchPoints, type Setup } from '../train/setup';
import type { SavedRun } from '../train/run';
import { base64Of } from '../formats/stored';
import { WEIGHTINGS } from '../train/weightings';
import { OPTIMIZER_PARTS, WEIGHTING_PARTS } from './pythonParts';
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
    const name = `${WEIGHTINGS[settings.weighting].state}.${k}`;
    arrays.set(name, buffers[name]);
    return WEIGHTING_PARTS[settings.weighting].create(`stored("${name}")`, settings, k);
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
  const layers = (network: Network): string => {
    const shapes = layersOf(network).map(({ inputs, outputs }) => [inputs + 1, outputs]);
    return `${network.weights} = [layer.requires_grad_() for layer in matrices("${network.weights}", ${literal(shapes)})]`;
  };
  const lines = [
    layers(setup.model.network),
    isAdversarial(settings) && layers(discriminatorOf(problem, settings)),
    'THETA = [stored(f"theta.{k}").requires_grad_() for k in range(len(FOUND))]',
    `TERMS = [\n${terms.map((term) => `${term},\n    ),\n`).join('')}]`,
    !hasFixedPoints(settings) && `BATCHES = [${batches().join(', ')}]`,
    labelled &&
      `LABELS = Labels(${table('labels.points', labelled.points.coordinates)}, ${table('labels.values', labelled.values)}, weight=${hasDataTerm(settings) ? settings.dataWeight : 1})`,
    ...OPTIMIZER_PARTS[settings.optimizer].create(settings, buffers),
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
