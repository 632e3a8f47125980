/**
 * A run's curves in bounded memory. The iterations so far are cut into stretches whose length is a power of two, and
 * each stretch keeps its lowest and highest value. Longer stretches are unions of shorter ones, so the result depends
 * neither on how the log was batched nor on whether the run was saved and resumed.
 */
import { bisectRight } from 'd3-array';
import type { Log } from './state';
import { singlePrecision } from './units';

/** A series thinned to a bounded length. Thinning keeps the highest and lowest value of each stretch. */
export interface Curve {
  iteration: Float64Array;
  seconds: Float64Array;
  values: Float64Array;
}

const MAX_STRETCHES = 512;
/** Two points for each stretch, and the first and the newest. */
export const MAX_CURVE_LENGTH = 2 * MAX_STRETCHES + 2;
const CAPACITY = 2 * MAX_CURVE_LENGTH;

class Series {
  private readonly iteration = new Float64Array(CAPACITY);
  private readonly seconds = new Float64Array(CAPACITY);
  private readonly values = new Float64Array(CAPACITY);
  private length = 0;

  push(iteration: number, seconds: number, value: number): void {
    if (!Number.isFinite(value)) return;
    while (this.length > 0 && this.iteration[this.length - 1] >= iteration) this.length--;
    if (this.length === CAPACITY) this.thin();
    this.iteration[this.length] = iteration;
    this.seconds[this.length] = seconds;
    this.values[this.length++] = singlePrecision(value);
  }

  curve(): Curve {
    this.thin();
    return {
      iteration: this.iteration.slice(0, this.length),
      seconds: this.seconds.slice(0, this.length),
      values: this.values.slice(0, this.length),
    };
  }

  private thin(): void {
    const { iteration, seconds, values, length } = this;
    if (length === 0) return;
    let stretch = 1;
    while (iteration[length - 1] >= stretch * MAX_STRETCHES) stretch *= 2;

    let kept = 0;
    for (let start = 0, end: number; start < length; start = end) {
      const limit = (Math.floor(iteration[start] / stretch) + 1) * stretch;
      let lowest = start;
      let highest = start;
      for (end = start + 1; end < length && iteration[end] < limit; end++) {
        if (values[end] < values[lowest]) lowest = end;
        if (values[end] > values[highest]) highest = end;
      }
      for (let at = start; at < end; at++) {
        if (at !== lowest && at !== highest && at !== 0 && at !== length - 1) continue;
        iteration[kept] = iteration[at];
        seconds[kept] = seconds[at];
        values[kept++] = values[at];
      }
    }
    this.length = kept;
  }
}

export class History {
  private readonly series = new Map<string, Series>();

  constructor(curves: Record<string, Curve> = {}) {
    for (const [name, { iteration, seconds, values }] of Object.entries(curves)) {
      this.append({ iteration, seconds, series: { [name]: values } });
    }
  }

  /** Values that are not finite are left out. */
  append({ iteration, seconds, series }: Log): void {
    for (const [name, values] of Object.entries(series)) {
      const target = this.named(name);
      for (let row = 0; row < values.length; row++) target.push(iteration[row], seconds[row], values[row]);
    }
  }

  /** Adds one value, in place of any that the series has at or after this iteration. */
  note(name: string, iteration: number, seconds: number, value: number): void {
    this.named(name).push(iteration, seconds, value);
  }

  /** Copies, which the caller may keep or transfer. */
  curves(): Record<string, Curve> {
    return Object.fromEntries([...this.series].map(([name, series]) => [name, series.curve()]));
  }

  private named(name: string): Series {
    const series = this.series.get(name) ?? new Series();
    this.series.set(name, series);
    return series;
  }
}

/** The curves as they were once that many iterations were done. Only the error is known at that iteration itself. */
export function curvesUntil(curves: Record<string, Curve>, done: number): Record<string, Curve> {
  const cut = ([name, { iteration, seconds, values }]: [string, Curve]): [string, Curve] => {
    const length = bisectRight(iteration, name === 'nrmse' ? done : done - 1);
    return [
      name,
      { iteration: iteration.slice(0, length), seconds: seconds.slice(0, length), values: values.slice(0, length) },
    ];
  };
  return Object.fromEntries(Object.entries(curves).map(cut));
}
