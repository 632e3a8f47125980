import type { ReactNode } from 'react';
import { shareOf, valueAt } from '../plot/ranges';
import { moveThrough } from '../state/look';
import { useStore } from '../state/store';
import { coordinateText, subscripted } from '../ui/format';
import { Slider } from '../ui/Slider';
import { axisOf } from './layers';

export function CoordinateSlider({ axis, moves }: { axis: number; moves: 'slice' | 'cut' }): ReactNode {
  const { name, range } = axisOf(
    useStore((state) => state.problem),
    axis,
  );
  const value = useStore((state) => state.view.through[axis]);
  return (
    <div className="coordinate">
      <span>
        <var>{subscripted(name)}</var> = {coordinateText(value, range)}
      </span>
      <Slider
        aria-label={`${name} of the ${moves}`}
        aria-valuetext={coordinateText(value, range)}
        aria-description={`Moves the ${moves} along ${name}.`}
        min={0}
        max={100}
        value={Math.round(100 * shareOf(value, range))}
        onMove={(percent) => moveThrough(axis, valueAt(percent / 100, range))}
      />
    </div>
  );
}
