/** One WebAssembly memory for all of an engine's executables: a browser has address space for only a few dozen. */

const PAGE_FLOATS = 16_384;
const MAX_PAGES = 32_768;

export class Heap {
  readonly memory: WebAssembly.Memory;
  /** The memory's type, as a module that imports it must state it. */
  readonly type: string;
  /** [start, end) of each region in use, ascending. */
  private regions: [number, number][] = [];

  constructor(shared: boolean) {
    this.memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared });
    this.type = `1 ${MAX_PAGES}${shared ? ' shared' : ''}`;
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
    if (pages > MAX_PAGES) throw new Error('These runs need more than the 2 GiB that the CPU engine can hold.');
    const held = this.floats.fill(0, start, start + length).length / PAGE_FLOATS;
    if (pages > held) this.memory.grow(pages - held);
    this.regions = [...this.regions, [start, start + length] as [number, number]].sort((a, b) => a[0] - b[0]);
    return start;
  }

  free(start: number): void {
    this.regions = this.regions.filter(([used]) => used !== start);
  }
}
