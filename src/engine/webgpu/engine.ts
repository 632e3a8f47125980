/** The WebGPU engine: generated WGSL, with all state on the device and many iterations to a submission. */
import QuickLRU from 'quick-lru';
import type { Computation, YieldControl, Engine, Executable } from '../contract';
import { Cursor } from '../memory';
import type { Gpu } from './device';
import type { PassLimits } from './pass';
import { commandsOf, type GramChunk } from './program';
import { type Launch, Stream } from './stream';
import { DECLARATIONS, Layout, type Storage, STORAGE } from './wgsl';

/** Some 40 ms of a modest GPU; and enough workgroups to fill a large one, as more would only lengthen the final sum. */
const LIMITS: PassLimits = { roundWork: 4e9, maxWorkgroups: 512 };

export function createWebGpuEngine(gpu: Gpu, limits = LIMITS): Engine {
  const { device } = gpu;
  const storages = Object.keys(STORAGE) as Storage[];
  const visibility = GPUShaderStage.COMPUTE;
  const bindGroupLayouts = [
    storages.map((_, binding): GPUBindGroupLayoutEntry => ({ binding, visibility, buffer: { type: 'storage' } })),
    [{ binding: 0, visibility, buffer: { hasDynamicOffset: true } }],
  ].map((entries) => device.createBindGroupLayout({ entries }));
  const pipelineLayout = device.createPipelineLayout({ bindGroupLayouts });
  const pipelines = new QuickLRU<string, Promise<GPUComputePipeline>>({ maxSize: 256 });
  function compile(source: string): Promise<GPUComputePipeline> {
    const known = pipelines.get(source);
    if (known) return known;
    const module = device.createShaderModule({ code: `${DECLARATIONS}\n\n${source}` });
    const pipeline = device.createComputePipelineAsync({ layout: pipelineLayout, compute: { module } });
    pipelines.set(source, pipeline);
    return pipeline;
  }

  /** An executable's buffers, or an error if the device has no room for them. */
  async function allocate(layout: Layout, rounds: number): Promise<Record<Storage | 'rounds', GPUBuffer>> {
    device.pushErrorScope('out-of-memory');
    const { STORAGE: bound, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const step = device.limits.minUniformBufferOffsetAlignment / 4;
    const buffers = {
      ...Object.fromEntries(
        storages.map((name) => [
          name,
          device.createBuffer({ size: 4 * layout.floats[name], usage: bound | COPY_SRC | COPY_DST }),
        ]),
      ),
      rounds: device.createBuffer({ size: 4 * step * rounds, usage: UNIFORM | COPY_DST }),
    } as Record<Storage | 'rounds', GPUBuffer>;
    if (await device.popErrorScope()) {
      for (const buffer of Object.values(buffers)) buffer.destroy();
      throw new Error('The GPU has too little memory for this run.');
    }
    device.queue.writeBuffer(
      buffers.rounds,
      0,
      Uint32Array.from({ length: step * rounds }, (_, i) => i / step),
    );
    for (const { offset, values } of layout.tables.values()) device.queue.writeBuffer(buffers.heap, 4 * offset, values);
    return buffers;
  }

  async function build(computation: Computation, yieldControl?: YieldControl): Promise<Executable> {
    gpu.check();
    const layout = new Layout(computation.buffers);
    const compiled = Object.entries(computation.programs).map(async ([name, ops]) => {
      const commands = commandsOf(layout, ops, limits).map(async (command): Promise<Launch | GramChunk> => {
        if (!('source' in command)) return command;
        const { source, workgroups, round = 0, work = 0 } = command;
        return { pipeline: await compile(source), workgroups, round, work };
      });
      return [name, await Promise.all(commands)] as const;
    });
    const programs = Object.fromEntries(await Promise.all(compiled));
    const all = Object.values(programs).flat();
    const buffers = await allocate(
      layout,
      1 + all.reduce((last, step) => Math.max(last, 'round' in step ? step.round : 0), 0),
    );
    const [storage, rounds] = [
      storages.map((name, binding) => ({ binding, resource: { buffer: buffers[name] } })),
      [{ binding: 0, resource: { buffer: buffers.rounds, size: 4 } }],
    ].map((entries, group) => device.createBindGroup({ layout: bindGroupLayouts[group], entries }));
    const stream = new Stream(device, { storage, rounds }, limits.roundWork);

    function storeGram(total: GPUBuffer, floats: number, target: string): void {
      stream.commands().copyBufferToBuffer(total, 0, buffers.heap, 4 * layout.offsetOf(target), 4 * floats);
      stream.submit();
    }
    const addChunk = all.some((step) => 'columns' in step)
      ? await (await import('./gram')).gramAccumulator(gpu, buffers.jacobian, storeGram)
      : undefined;

    return {
      write(name, values) {
        stream.submit();
        device.queue.writeBuffer(buffers.heap, 4 * layout.offsetOf(name), new Float32Array(values));
      },
      async run(names, times = 1) {
        gpu.check();
        const steps = names.flatMap((name) => programs[name]);
        for (let time = 0; time < times; time++) {
          for (const step of steps) {
            if ('pipeline' in step) stream.dispatch(step);
            else {
              stream.submit();
              addChunk?.(step);
            }
            if (!stream.full) continue;
            await stream.turn().then(gpu.check, gpu.blame);
            await yieldControl?.();
          }
        }
      },
      async read(names) {
        const cursor = new Cursor();
        const pieces = names.map((name) => ({ name, start: cursor.take(layout.lengths[name]), end: cursor.end }));
        const staging = device.createBuffer({
          size: 4 * cursor.end,
          usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
        });
        try {
          for (const { name, start, end } of pieces) {
            stream
              .commands()
              .copyBufferToBuffer(buffers.heap, 4 * layout.offsetOf(name), staging, 4 * start, 4 * (end - start));
          }
          stream.submit();
          await staging.mapAsync(GPUMapMode.READ).then(gpu.check, gpu.blame);
          stream.drained();
          const floats = new Float32Array(staging.getMappedRange());
          return pieces.map(({ start, end }) => floats.slice(start, end));
        } finally {
          staging.destroy();
        }
      },
      dispose() {
        stream.submit();
        for (const buffer of Object.values(buffers)) buffer.destroy();
      },
    };
  }

  return { name: 'webgpu', detail: gpu.description, build, dispose: () => undefined };
}
