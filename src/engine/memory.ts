/** Helpers for laying out floats. */
import type { Matrix } from './contract';

export const roundUp = (n: number, multiple: number): number => Math.ceil(n / multiple) * multiple;
/** To whole vectors of four. */
export const pad = (n: number): number => roundUp(n, 4);

/** Hands out consecutive regions. */
export class Cursor {
  constructor(public end = 0) {}

  take(length: number): number {
    this.end += length;
    return this.end - length;
  }
}

/** The shape of a matrix as it enters a product, and the steps between its rows and between its columns. */
export const viewOf = ({
  rows,
  columns,
  transposed,
}: Matrix): { rows: number; columns: number; rowStep: number; columnStep: number } =>
  transposed
    ? { rows: columns, columns: rows, rowStep: 1, columnStep: columns }
    : { rows, columns, rowStep: columns, columnStep: 1 };
