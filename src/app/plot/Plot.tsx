import './plot.css';
import { scaleLinear, type ScaleLinear } from 'd3-scale';
import { type HTMLAttributes, memo, type ReactNode, useRef } from 'react';
import { short, subscripted, tickTexts } from '../ui/format';
import { useOnScreen, useSize } from '../ui/hooks';
import { clamp, type Interval } from './ranges';

export interface Axis {
  name: string;
  range: Interval;
  /** The values are powers of ten. */
  decades?: boolean;
  /** Draws no ticks. */
  bare?: boolean;
}

/** From values to pixels inside the axes. */
export interface Area {
  x: ScaleLinear<number, number>;
  y: ScaleLinear<number, number>;
  width: number;
  height: number;
}

interface Props extends Omit<HTMLAttributes<HTMLDivElement>, 'children'> {
  label: string;
  x: Axis;
  y: Axis;
  /** Rules the area at the ticks. */
  ruled?: boolean;
  /** The area's width over its height. Without it, the area fills the container. */
  aspect?: number;
  /** Stands where the axes meet. */
  corner?: ReactNode;
  /** Canvases and HTML that fill the area, under the SVG. */
  under?: (area: Area) => ReactNode;
  /** SVG, in pixels. */
  children?: (area: Area) => ReactNode;
}

/** Where a pointer is in a plot's area, as shares of its width and height from the lower left. */
export function pointerShares({ currentTarget, clientX, clientY }: React.MouseEvent): [number, number] {
  const { left, bottom, width, height } = (currentTarget.closest('.area') ?? currentTarget).getBoundingClientRect();
  return [clamp((clientX - left) / width), clamp((bottom - clientY) / height)];
}

/** A pair of axes that fill their container. What is inside is drawn only while it is on screen. */
export function Plot({
  label,
  x,
  y,
  ruled,
  aspect,
  corner,
  under,
  children,
  className = '',
  ...rest
}: Props): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const room = useSize(element);
  const width = aspect ? Math.min(room.width, Math.round(room.height * aspect)) : room.width;
  const height = aspect ? Math.round(width / aspect) : room.height;
  const drawn = useOnScreen(element) && width > 0;
  const area = { x: scaleLinear(x.range, [0, width]), y: scaleLinear(y.range, [height, 0]), width, height };
  const ticks = ({ range: [from, to], name, decades, bare }: Axis, upright: boolean): ReactNode =>
    !bare && <Ticks name={subscripted(name)} {...{ from, to, decades, upright, ruled, width, height }} />;
  return (
    <div className={`plot ${className}`}>
      <div ref={element} className="room">
        <div className="frame" style={aspect ? { width, height } : undefined}>
          <div className="area" role="group" aria-label={label} {...rest}>
            {drawn && under?.(area)}
            <svg className="axes" aria-hidden>
              {ticks(x, false)}
              {ticks(y, true)}
            </svg>
            <svg className="marks">{drawn && children?.(area)}</svg>
          </div>
          {corner}
        </div>
      </div>
    </div>
  );
}

interface TicksProps extends Pick<Axis, 'name' | 'decades'>, Pick<Area, 'width' | 'height'> {
  from: number;
  to: number;
  upright: boolean;
  ruled?: boolean;
}

const Ticks = memo(function Ticks({ from, to, name, decades, upright, ruled, width, height }: TicksProps): ReactNode {
  if (width === 0) return null;
  const scale = scaleLinear([from, to], upright ? [height, 0] : [0, width]);
  const wanted = Math.max(2, Math.floor(upright ? height / 50 : Math.min(width / 60, 4 + width / 400)));
  // One tick alone gives no scale.
  const values = scale.ticks(scale.ticks(wanted).length > 1 ? wanted : wanted + 1);
  const kept = values.filter((value) => !decades || Number.isInteger(value));
  const texts = decades ? kept.map((value) => short(Number(`1e${value}`))) : tickTexts(kept);
  // The name takes the widest gap near the middle of the axis, so that it needs no margin of its own.
  const middle = Math.max(0, Math.floor(kept.length / 2) - (kept.length % 2 ? 0 : 1));
  const namePlace = kept.length > 1 ? (scale(kept[middle]) + scale(kept[middle + 1])) / 2 : scale((from + to) / 2);
  return upright ? (
    <g textAnchor="end" dominantBaseline="central">
      {kept.map((value, k) => (
        <g key={value} transform={`translate(0 ${scale(value)})`}>
          <line x1={-3} x2={ruled ? width : 0} className={ruled ? 'rule' : ''} />
          <text x={-6} y={clamp(scale(value), 4, height - 4) - scale(value)}>
            {texts[k]}
          </text>
        </g>
      ))}
      <text className="name" x={-9} y={namePlace}>
        {name}
      </text>
    </g>
  ) : (
    <g textAnchor="middle" transform={`translate(0 ${height})`}>
      {kept.map((value, k) => (
        <g key={value} transform={`translate(${scale(value)})`}>
          <line y1={3} y2={ruled ? -height : 0} className={ruled ? 'rule' : ''} />
          <text y={14}>{texts[k]}</text>
        </g>
      ))}
      <text className="name" x={namePlace} y={15}>
        {name}
      </text>
    </g>
  );
});

/** An SVG path through the finite points, broken at the others. */
export function pathThrough(xs: ArrayLike<number>, ys: ArrayLike<number>, { x, y, height }: Area): string {
  let path = '';
  for (let index = 0, joined = false; index < xs.length; index++) {
    const finite = Number.isFinite(ys[index]);
    if (finite)
      path += `${joined ? 'L' : 'M'}${x(xs[index]).toFixed(1)} ${clamp(y(ys[index]), -height, 2 * height).toFixed(1)}`;
    joined = finite;
  }
  return path;
}
