/** Ways to spread points over the unit cube. */
import type { Random } from './random';

export type Layout = 'latin-hypercube' | 'uniform' | 'grid';

/** Splits [0, 1) into as many strata as the column has entries, and puts a value in each, in random order. */
function stratify(column: Float64Array, random: Random): void {
  for (let n = 0; n < column.length; n++) {
    const place = Math.floor(random.uniform() * (n + 1));
    column[n] = column[place];
    column[place] = (n + random.uniform()) / column.length;
  }
}

/** The centres of the cells of the largest nearly cubic grid that has at most `count`. */
function fillGrid(columns: Float64Array[], count: number): number {
  const side = Math.floor(count ** (1 / columns.length) + 1e-9);
  let size = side ** columns.length;
  const sides = columns.map(() => {
    const grown = (size / side) * (side + 1);
    if (grown > count) return side;
    size = grown;
    return side + 1;
  });
  let stride = 1;
  columns.forEach((column, axis) => {
    for (let n = 0; n < size; n++) column[n] = ((Math.floor(n / stride) % sides[axis]) + 0.5) / sides[axis];
    stride *= sides[axis];
  });
  return size;
}

/** Fills `columns`, which have `count` entries each, and returns how many points it made: a grid may make fewer. */
export function fillUnitCube(columns: Float64Array[], count: number, layout: Layout, random: Random): number {
  if (layout === 'grid' && columns.length > 0) return fillGrid(columns, count);
  for (const column of columns) {
    if (layout === 'latin-hypercube') stratify(column, random);
    else for (let n = 0; n < count; n++) column[n] = random.uniform();
  }
  return count;
}
