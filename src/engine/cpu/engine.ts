/** The CPU engine: generated WebAssembly SIMD, on one thread or several, with the same numbers either way. */
import { range } from 'd3-array';
import QuickLRU from 'quick-lru';
import { type Computation, type YieldControl, type Engine, HALT, type Executable, type Op } from '../contract';
import { planMap, planProducts, planReduce, planRowCopy } from './buffers';
import { planGram } from './gram';
import { Heap } from './heap';
import { planPass } from './pass';
import { type Job, Plan, type Runtime, type Step } from './plan';
import { Team, type Thread } from './team';
import { assemble, instantiate, WatModule } from './wat';

export interface CpuOptions {
  /** Starts a thread. Those beyond the caller's own need shared memory. */
  threads?: { count: number; spawn: () => Thread };
  /** Floating-point operations for each thread between two chances to yield. */
  roundWork?: number;
}

/** Below this much work, handing a job to other threads takes longer than doing it. */
const SHARED_WORK = 1e6;

function planOp(plan: Plan, op: Op): Step {
  switch (op.kind) {
    case 'pass':
      return planPass(plan, op);
    case 'gram':
      return planGram(plan, op);
    case 'map':
      return planMap(plan, op);
    case 'reduce':
      return planReduce(plan, op);
    case 'products':
      return planProducts(plan, op);
    case 'record':
    case 'fetch':
      return planRowCopy(plan, op);
  }
}

export function createCpuEngine({ threads, roundWork = 8e8 }: CpuOptions = {}): Engine {
  const members = threads?.count ?? 1;
  const heap = new Heap(members > 1);
  const team = threads && members > 1 ? new Team(range(members - 1).map(threads.spawn), heap.memory) : undefined;
  const modules = new QuickLRU<string, WebAssembly.Module>({ maxSize: 32 });
  let executables = 0;

  async function build(computation: Computation, yieldControl?: YieldControl): Promise<Executable> {
    const plan = new Plan(new WatModule(), computation.buffers, roundWork * members);
    const steps = new Map(
      Object.values(computation.programs)
        .flat()
        .map((op) => [op, planOp(plan, op)]),
    );
    const text = plan.module.text(heap.type);
    const module = modules.get(text) ?? (await assemble(text));
    modules.set(text, module);
    const scratchOffset = plan.reserve(members * plan.scratchLength);
    const start = heap.allocate(plan.end);
    const scratch = start + scratchOffset;
    const kernels = instantiate(module, heap.memory, 4 * start);
    const kernelNames = Object.keys(kernels);
    for (const { offset, values } of plan.tables) new Int32Array(heap.memory.buffer).set(values, start + offset);
    const executable = executables++;
    team?.tell(() => ({
      kind: 'load',
      executable,
      module,
      base: 4 * start,
      scratch,
      scratchLength: plan.scratchLength,
    }));

    function perform(job: Job): void {
      const run = (index: number): void => kernels[job.name](index, job.from ?? 0, job.to ?? 0, 4 * scratch);
      if (team && job.count > 1 && job.work >= SHARED_WORK)
        team.share(executable, kernelNames.indexOf(job.name), job, run);
      else for (let index = 0; index < job.count; index++) run(index);
    }

    const halt = plan.offsetOf(HALT);
    const runtime: Runtime = { floats: heap.floats.subarray(start), invoke: (name, ...args) => kernels[name](...args) };
    let disposed = false;
    const floats = (): Float32Array => {
      if (disposed) throw new Error('The executable has been disposed of.');
      return heap.floats.subarray(start);
    };
    return {
      write: (name, values) => floats().set(values, plan.offsetOf(name)),
      read: async (names) =>
        names.map((name) => floats().slice(plan.offsetOf(name), plan.offsetOf(name) + plan.lengths[name])),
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
              if (!yieldControl || work < plan.roundWork / 2) continue;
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
        team?.tell(() => ({ kind: 'unload', executable }));
      },
    };
  }

  return {
    name: 'cpu',
    detail: `WebAssembly SIMD, ${members === 1 ? 'one thread' : `${members} threads`}`,
    build,
    dispose: () => team?.dispose(),
  };
}
