/** The CPU engine: generated WebAssembly SIMD, on one thread or several, with the same numbers either way. */
import { range } from 'd3-array';
import QuickLRU from 'quick-lru';
import { type Computation, type YieldControl, type Engine, HALT, type Executable, type Op } from '../contract';
import { compileMap, compileProducts, compileReduce, compileRowCopy } from './buffers';
import { compileGram } from './gram';
import { Heap } from './heap';
import { compilePass } from './pass';
import { type Job, Layout, type Runtime, type Step } from './layout';
import { ThreadPool, type Thread } from './threads';
import { assemble, instantiate, WatModule } from './wat';

export interface CpuOptions {
  /** Starts a thread. Those beyond the caller's own need shared memory. */
  threads?: { count: number; spawn: () => Thread };
  /** Floating-point operations for each thread between two chances to yield. */
  roundWork?: number;
}

/** Below this much work, handing a job to other threads takes longer than doing it. */
const SHARED_WORK = 1e6;

function compileOp(layout: Layout, op: Op): Step {
  switch (op.kind) {
    case 'pass':
      return compilePass(layout, op);
    case 'gram':
      return compileGram(layout, op);
    case 'map':
      return compileMap(layout, op);
    case 'reduce':
      return compileReduce(layout, op);
    case 'products':
      return compileProducts(layout, op);
    case 'record':
    case 'fetch':
      return compileRowCopy(layout, op);
  }
}

export function createCpuEngine({ threads, roundWork = 8e8 }: CpuOptions = {}): Engine {
  const heap = new Heap((threads?.count ?? 1) > 1);
  const threadCount = threads && heap.isShared ? threads.count : 1;
  const pool =
    threads && threadCount > 1 ? new ThreadPool(range(threadCount - 1).map(threads.spawn), heap.memory) : undefined;
  const modules = new QuickLRU<string, WebAssembly.Module>({ maxSize: 32 });
  let executables = 0;

  async function build(computation: Computation, yieldControl?: YieldControl): Promise<Executable> {
    const layout = new Layout(new WatModule(), computation.buffers, roundWork * threadCount);
    const steps = new Map(
      Object.values(computation.programs)
        .flat()
        .map((op) => [op, compileOp(layout, op)]),
    );
    const text = layout.module.text(heap.type);
    const module = modules.get(text) ?? (await assemble(text));
    modules.set(text, module);
    const scratchOffset = layout.reserve(threadCount * layout.scratchLength);
    const start = heap.allocate(layout.end);
    const scratch = start + scratchOffset;
    const kernels = instantiate(module, heap.memory, 4 * start);
    const kernelNames = Object.keys(kernels);
    for (const { offset, values } of layout.tables) new Int32Array(heap.memory.buffer).set(values, start + offset);
    const executable = executables++;
    pool?.tell(() => ({
      kind: 'load',
      executable,
      module,
      base: 4 * start,
      scratch,
      scratchLength: layout.scratchLength,
    }));

    function perform(job: Job): void {
      const run = (index: number): void => kernels[job.name](index, job.from ?? 0, job.to ?? 0, 4 * scratch);
      if (pool && job.count > 1 && job.work >= SHARED_WORK)
        pool.share(executable, kernelNames.indexOf(job.name), job, run);
      else for (let index = 0; index < job.count; index++) run(index);
    }

    const halt = layout.offsetOf(HALT);
    const runtime: Runtime = { floats: heap.floats.subarray(start), invoke: (name, ...args) => kernels[name](...args) };
    let disposed = false;
    const floats = (): Float32Array => {
      if (disposed) throw new Error('The executable has been disposed of.');
      return heap.floats.subarray(start);
    };
    return {
      write: (name, values) => floats().set(values, layout.offsetOf(name)),
      read: async (names) =>
        names.map((name) => floats().slice(layout.offsetOf(name), layout.offsetOf(name) + layout.lengths[name])),
      async run(programs, times = 1) {
        const ops = programs.flatMap((program) => computation.programs[program]);
        runtime.floats = floats();
        let work = 0;
        for (let time = 0; time < times; time++) {
          for (const op of ops) {
            if (runtime.floats[halt] !== 0 && op.kind !== 'gram') return;
            for (const job of steps.get(op)?.(runtime) ?? []) {
              perform(job);
              work += job.work;
              if (!yieldControl || work < layout.roundWork / 2) continue;
              work = 0;
              await yieldControl();
              runtime.floats = floats();
            }
          }
        }
      },
      dispose() {
        if (disposed) return;
        disposed = true;
        heap.free(start);
        pool?.tell(() => ({ kind: 'unload', executable }));
      },
    };
  }

  return {
    name: 'cpu',
    detail: `WebAssembly SIMD, ${threadCount === 1 ? 'one thread' : `${threadCount} threads`}`,
    build,
    dispose: () => pool?.dispose(),
  };
}
