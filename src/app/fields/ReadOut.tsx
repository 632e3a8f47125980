import type { ReactNode } from 'react';
import type { Grid } from '../../worker/protocol';
import type { Axis } from '../plot/Plot';
import { cellAt, valueAt } from '../plot/ranges';
import { useStore } from '../state/store';
import { coordinateText, short } from '../ui/format';

/** A mark at the place that the pointer has in any field, with this field's value there. */
export function ReadOut({ grid, axes, withPlace }: { grid: Grid; axes: Axis[]; withPlace: boolean }): ReactNode {
  const pointer = useStore((state) => state.pointer);
  if (!pointer) return null;
  const [across, up] = pointer;
  const place = axes
    .map(({ name, range }, side) => `${name} = ${coordinateText(valueAt(pointer[side], range), range)}`)
    .join(', ');
  return (
    <>
      <i className="pointer" style={{ left: `${100 * across}%`, bottom: `${100 * up}%` }} />
      <p className={`read-out ${up > 0.6 ? 'low' : ''}`}>
        <b>{short(cellAt(grid, across, up))}</b>
        {withPlace && ` at ${place}`}
      </p>
    </>
  );
}
