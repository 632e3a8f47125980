import type { ReactNode } from 'react';
import { look } from '../state/look';
import { useStore } from '../state/store';
import { subscripted } from '../ui/format';
import { CoordinateSlider } from './CoordinateSlider';

/** Beyond two coordinates: which plane is on show, and where it lies. */
export function SliceControls(): ReactNode {
  const coordinates = useStore((state) => state.problem.coordinates);
  const { axes, cutAxis } = useStore((state) => state.view);
  if (coordinates.length <= 2) return null;

  const turn = (side: number, axis: number): void => {
    const turned = (axes.includes(axis) && axes[side] !== axis ? axes.toReversed() : axes.with(side, axis)) as [
      number,
      number,
    ];
    look({ axes: turned, cutAxis: turned[axes.indexOf(cutAxis)] });
  };
  return (
    <div className="slice">
      <div className="row">
        <span className="caption">Slice</span>
        {['across', 'up'].map((direction, side) => (
          <select
            key={side}
            aria-label={`Coordinate ${direction}`}
            aria-description={`The coordinate that goes ${direction} each field.`}
            value={axes[side]}
            onChange={({ target }) => turn(side, Number(target.value))}
          >
            {coordinates.map(({ name }, axis) => (
              <option key={axis} value={axis}>
                {subscripted(name)}
              </option>
            ))}
          </select>
        ))}
      </div>
      {coordinates.map((_, axis) => !axes.includes(axis) && <CoordinateSlider key={axis} axis={axis} moves="slice" />)}
    </div>
  );
}
