import type { DotSet } from '../plot/Dots';
import type { Area } from '../plot/Plot';
import { clamp } from '../plot/ranges';

/** Small enough for the colours to show between the dots. */
export const dotSize = (count: number, { width, height }: Pick<Area, 'width' | 'height'>): number =>
  clamp(0.33 * Math.sqrt((width * height) / count), 1, 5);

/** The EL points, whose squared residual is at most `level`, and the HL points, which are drawn bolder. */
export function byClass(
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  squaredResiduals: ArrayLike<number>,
  level: number,
  size: number,
): DotSet[] {
  const easy = {
    name: 'easy to learn (EL)',
    xs: [] as number[],
    ys: [] as number[],
    colour: 'easy',
    size,
    opacity: 0.8,
  };
  const hard = {
    name: 'hard to learn (HL)',
    xs: [] as number[],
    ys: [] as number[],
    colour: 'hard',
    size: 1.15 * size,
    opacity: 0.85,
  };
  for (let index = 0; index < xs.length; index++) {
    const set = squaredResiduals[index] <= level ? easy : hard;
    set.xs.push(xs[index]);
    set.ys.push(ys[index]);
  }
  return [easy, hard];
}
