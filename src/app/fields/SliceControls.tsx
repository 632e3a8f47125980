import type { ReactNode } from 'react';
import { look } from '../state/look';
import { fieldLabels } from '../state/slice';
import { useStore } from '../state/store';
import { Segmented } from '../ui/Segmented';
import { CoordinateSlider } from './CoordinateSlider';

/** Which unknown is on show and, beyond two coordinates, on which plane. */
export function SliceControls(): ReactNode {
  const problem = useStore((state) => state.problem);
  const { axes, field, cutAxis } = useStore((state) => state.view);
  const fields = fieldLabels(problem);
  const { coordinates } = problem;
  if (fields.length === 1 && coordinates.length <= 2) return null;

  const turn = (side: number, axis: number): void => {
    const turned = (axes.includes(axis) ? axes.toReversed() : axes.with(side, axis)) as [number, number];
    look({ axes: turned, cutAxis: turned[axes.indexOf(cutAxis)] });
  };
  return (
    <div className="slice">
      {fields.length > 1 && (
        <div className="row">
          <span className="caption">Field</span>
          <Segmented
            label="Field"
            choices={fields.map((text, value) => ({
              value,
              text,
              help: `Shows ${text} in the fields and along the cut.`,
            }))}
            chosen={[field]}
            onChoose={(field) => look({ field })}
          />
        </div>
      )}
      {coordinates.length > 2 && (
        <>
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
                    {name}
                  </option>
                ))}
              </select>
            ))}
          </div>
          {coordinates.map(
            (_, axis) => !axes.includes(axis) && <CoordinateSlider key={axis} axis={axis} moves="slice" />,
          )}
        </>
      )}
    </div>
  );
}
