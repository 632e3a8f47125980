/** Which plane of a problem's domain is on show. */
import { fieldNames } from '../../problem/points';
import type { Problem } from '../../problem/problem';
import type { View } from '../../worker/protocol';

/** Space against time where there are two coordinates, else the first two of space; always through the centre. */
export function openingView(problem: Problem): View {
  const all = problem.coordinates.map((_, axis) => axis);
  const space = all.filter((axis) => axis !== problem.timeAxis);
  const [across, up = across] = all.length > 2 ? space : all;
  return {
    axes: [across, up],
    through: problem.coordinates.map(({ lower, upper }) => (lower + upper) / 2),
    cutAxis: across === problem.timeAxis ? up : across,
    field: isWave(problem) ? problem.unknowns.length : 0,
    residual: false,
    iteration: null,
  };
}

/** Schrödinger's output h is the modulus of the wave u + iv. */
const isWave = ({ solver, outputs }: Problem): boolean => solver === 'split-step' && outputs[0]?.name === 'h';

export const fieldLabels = (problem: Problem): string[] =>
  fieldNames(problem).map((name) => (name === 'h' && isWave(problem) ? '|h|' : name));

/** The axis along which the cut can be moved. */
export const acrossCut = ({ axes, cutAxis }: View): number => (axes[0] === cutAxis ? axes[1] : axes[0]);

export const isCurve = ({ axes }: View): boolean => axes[0] === axes[1];

/** Whether a view of one problem also suits another. */
export const sameSpace = (a: Problem, b: Problem): boolean =>
  JSON.stringify([a.coordinates, fieldNames(a)]) === JSON.stringify([b.coordinates, fieldNames(b)]);
