/** One WebAssembly memory for all of an engine's executables: a browser has address space for only a few dozen. */

const PAGE_FLOATS = 16_384;
/** 2 GiB, then halves down to 128 MiB. */
const MAXIMA = [32_768, 16_384, 8192, 4096, 2048];

/** A shared memory reserves its maximum at once, which iOS refuses for a large one. Undefined if all are refused. */
function largestShared(): { memory: WebAssembly.Memory; maximum: number } | undefined {
  for (const maximum of MAXIMA) {
    try {
      return { memory: new WebAssembly.Memory({ initial: 1, maximum, shared: true }), maximum };
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return undefined;
}

export class Heap {
  readonly memory: WebAssembly.Memory;
  readonly isShared: boolean;
  /** The memory's type, as a module that imports it must state it. */
  readonly type: string;
  private readonly maxPages: number;
  /** [start, end) of each region in use, ascending. */
  private regions: [number, number][] = [];

  constructor(wantsShared: boolean) {
    const shared = wantsShared ? largestShared() : undefined;
    this.isShared = shared !== undefined;
    this.maxPages = shared?.maximum ?? MAXIMA[0];
    this.memory = shared?.memory ?? new WebAssembly.Memory({ initial: 1, maximum: this.maxPages });
    this.type = `1 ${this.maxPages}${shared ? ' shared' : ''}`;
  }

  /** Growth may detach earlier views, so none is kept across an `await`. */
  get floats(): Float32Array {
    return new Float32Array(this.memory.buffer);
  }

  /** Returns the start of `length` zeroed floats. */
  allocate(length: number): number {
    let start = 0;
    for (const [used, end] of this.regions) {
      if (start + length <= used) break;
      start = end;
    }
    const pages = Math.ceil((start + length) / PAGE_FLOATS);
    if (pages > this.maxPages)
      throw new Error(`These runs need more than the ${this.maxPages / 16} MiB that the CPU engine can hold here.`);
    const held = this.floats.fill(0, start, start + length).length / PAGE_FLOATS;
    if (pages > held) this.memory.grow(pages - held);
    this.regions = [...this.regions, [start, start + length] as [number, number]].sort((a, b) => a[0] - b[0]);
    return start;
  }

  free(start: number): void {
    this.regions = this.regions.filter(([used]) => used !== start);
  }
}
