import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { token, useTheme } from '../state/theme';
import type { Area } from './Plot';

export interface DotSet {
  /** For a legend. */
  name?: string;
  xs: ArrayLike<number>;
  ys: ArrayLike<number>;
  /** A token of the theme. */
  colour: string;
  /** In CSS pixels. */
  size: number;
  opacity?: number;
}

/** Thousands of points on a canvas. Small ones are squares, which draw several times faster and look the same. */
export function Dots({ sets, area }: { sets: DotSet[]; area: Area }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  const { x, y, width, height } = area;
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    for (const { xs, ys, colour, size, opacity = 1 } of sets) {
      context.fillStyle = token(colour, theme);
      context.globalAlpha = opacity;
      for (let index = 0; index < xs.length; index++) {
        const [across, down] = [x(xs[index]), y(ys[index])];
        if (size < 3) context.fillRect(across - size / 2, down - size / 2, size, size);
        else {
          context.beginPath();
          context.arc(across, down, size / 2, 0, 2 * Math.PI);
          context.fill();
        }
      }
    }
  }, [sets, x, y, theme]);
  return (
    <canvas ref={canvas} width={Math.round(width * devicePixelRatio)} height={Math.round(height * devicePixelRatio)} />
  );
}
