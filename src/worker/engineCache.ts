/** The engines of one worker. Opening one costs a device or a pool of threads, so each is kept from load to load. */
import type { Engine, EngineName } from '../engine/contract';
import type { EngineChoice, EngineStatus } from './protocol';

export interface ChosenEngine {
  training: Engine;
  /** For pictures and scores: only a hardware GPU draws faster than the CPU. */
  drawing: Engine;
  status: EngineStatus;
}

const NO_WEBGPU = 'WebGPU is not available in this browser';

export class EngineCache {
  private readonly engines = new Map<EngineName, Engine>();

  constructor(
    private readonly open: (name: EngineName) => Promise<Engine>,
    private readonly adapter: () => Promise<{ software: boolean } | null>,
  ) {}

  /** One call at a time. Where the choice cannot run, it gives the CPU and the reason. */
  async choose(choice: EngineChoice): Promise<ChosenEngine> {
    if (choice === 'cpu') return this.named('cpu');
    try {
      const adapter = await this.adapter();
      if (choice === 'tfjs')
        return await this.named(
          'tfjs',
          adapter ? null : `${NO_WEBGPU}, so TensorFlow.js runs in plain JavaScript, which is very slow.`,
        );
      if (!adapter) throw new Error(NO_WEBGPU);
      if (choice === 'auto' && adapter.software) throw new Error('WebGPU has only a slow software adapter here');
      return await this.named('webgpu', null, adapter.software ? 'cpu' : 'webgpu');
    } catch (error) {
      return this.named('cpu', `${(error as Error).message}, so training runs on the CPU.`);
    }
  }

  /** After a failure, such as a lost device, the next choice opens the engine afresh. */
  discard(name: EngineName): void {
    this.engines.get(name)?.dispose();
    this.engines.delete(name);
  }

  private async named(
    name: EngineName,
    notice: string | null = null,
    drawsOn: EngineName = 'cpu',
  ): Promise<ChosenEngine> {
    const [training, drawing] = [await this.get(name), await this.get(drawsOn)];
    return { training, drawing, status: { name, detail: training.detail, notice } };
  }

  private async get(name: EngineName): Promise<Engine> {
    const engine = this.engines.get(name) ?? (await this.open(name));
    this.engines.set(name, engine);
    return engine;
  }
}
