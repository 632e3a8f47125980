import type { ReactNode } from 'react';
import { rowsOf } from '../../problem/points';
import type { Picture } from '../../worker/protocol';
import type { Area } from '../plot/Plot';
import { isCurve } from '../state/slice';
import { useStore } from '../state/store';
import { DEPTH, distancesFromSlice } from './onSlice';

/** More marks than this would hide the field. */
const MOST = 400;

export function LabelMarks({ picture: { labelled, view }, area }: { picture: Picture; area: Area }): ReactNode {
  const problem = useStore((state) => state.problem);
  if (!labelled) return null;
  const depths = distancesFromSlice(problem, view, labelled.points);
  return rowsOf(labelled.points)
    .slice(0, MOST)
    .map((row, index) => {
      const height = isCurve(view) ? labelled.values[view.field]?.[index] : row[view.axes[1]];
      const near = depths[index] <= DEPTH;
      return (
        Number.isFinite(height) && (
          <circle
            key={index}
            className={`sample ${near ? '' : 'far'}`}
            cx={area.x(row[view.axes[0]])}
            cy={area.y(height)}
            r={(area.height > 110 ? 4 : 3) * (near ? 1 : 0.65)}
          />
        )
      );
    });
}
