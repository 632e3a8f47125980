import type { Problem } from '../../problem/problem';
import type { Picture } from '../../worker/protocol';
import type { DotSet } from '../plot/Dots';
import type { Area } from '../plot/Plot';
import { isCurve } from '../state/slice';
import type { Layer, Overlay } from '../state/store';
import { byClass, dotSize } from '../weighting/classes';
import { isOffSlice, onSlice, pick } from './onSlice';

export const showsDots = (layer: Layer, overlays: Overlay[]): boolean =>
  layer === 'weights' || (layer !== 'reference' && overlays.some((overlay) => overlay !== 'labelled'));

/** The points to draw over a field. Given a level, the equation's points are shown by their class. */
export function dotsOn(
  problem: Problem,
  { view, terms }: Picture,
  level: number | null,
  overlays: Overlay[],
  area: Omit<Area, 'x'>,
): DotSet[] {
  return terms.flatMap(({ points, squaredResiduals, logWeights }, term): DotSet[] => {
    const classed = term === 0 && level !== null;
    if (!classed && !overlays.includes(term === 0 ? 'equation' : 'conditions')) return [];
    if (isOffSlice(problem, view, term)) return [];
    const indices = onSlice(problem, view, points);
    const xs = pick(points.coordinates[view.axes[0]], indices);
    const heights = (index: number): number => (classed ? (logWeights?.[index] ?? 0) : area.y.invert(area.height - 4));
    const ys = isCurve(view) ? indices.map(heights) : pick(points.coordinates[view.axes[1]], indices);
    const size = dotSize(indices.length, area);
    if (classed) return byClass(xs, ys, pick(squaredResiduals, indices), level, size);
    return [
      {
        name: problem.terms[term].name,
        xs,
        ys,
        ...(term === 0 ? { colour: 'hard', size, opacity: 0.55 } : { colour: 'highlight-line', size: 4.5 }),
      },
    ];
  });
}
