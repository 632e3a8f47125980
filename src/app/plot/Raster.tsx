import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Grid } from '../../worker/protocol';
import { useTheme } from '../state/theme';
import { type ColourScale, LEVELS, pixelsOf } from './colours';
import { clamp } from './ranges';

/** A grid as one pixel for each cell, which the browser stretches. Cells without a value stay clear. */
export const Raster = memo(function Raster({ grid, scale }: { grid: Grid; scale: ColourScale }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  useLayoutEffect(() => {
    const { columns, rows, values } = grid;
    const [lower, upper] = scale.range;
    const table = pixelsOf(scale.map, theme);
    const image = new ImageData(columns, rows);
    const pixels = new Uint32Array(image.data.buffer);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const share = (values[row * columns + column] - lower) / (upper - lower);
        if (!Number.isNaN(share))
          pixels[(rows - 1 - row) * columns + column] = table[Math.round(clamp(share) * (LEVELS - 1))];
      }
    }
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [grid, scale, theme]);
  return <canvas ref={canvas} className="raster" width={grid.columns} height={grid.rows} />;
});
