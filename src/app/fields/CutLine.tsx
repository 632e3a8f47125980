import type { ReactNode } from 'react';
import { useHidden } from '../shell/Part';
import { type Area, pointerShares } from '../plot/Plot';
import { type Interval, valueAt } from '../plot/ranges';
import { useDrag } from '../ui/useDrag';
import { moveThrough } from '../state/look';
import { acrossCut } from '../state/slice';
import { useStore } from '../state/store';

/** Where the cut crosses a field. It can be dragged; the keyboard has the slider beside the cut. */
export function CutLine({ area: { x, y, width, height } }: { area: Area }): ReactNode {
  const view = useStore((state) => state.view);
  const axis = acrossCut(view);
  const upright = axis === view.axes[0];
  const scale = upright ? x : y;
  const at = scale(view.through[axis]);
  const path = upright ? `M${at} 0V${height}` : `M0 ${at}H${width}`;
  const drag = useDrag(upright ? 'x' : 'y', (event) =>
    moveThrough(axis, valueAt(pointerShares(event)[upright ? 0 : 1], scale.domain() as Interval)),
  );
  return (
    !useHidden('cut') && (
      <g className={`cut-line ${upright ? 'upright' : ''}`} {...drag}>
        <path className="grip" d={path} />
        <path d={path} />
        <path className="dashes" d={path} />
      </g>
    )
  );
}
