/** The engines of one worker. Opening one costs a device or a pool of threads, so each is kept from load to load. */
import type { Engine, EngineName } from '../engine/contract';
import type { EngineChoice, EngineStatus } from './protocol';

export interface OpenEngine {
  engine: Engine;
  status: EngineStatus;
}

export class Shelf {
  private readonly byChoice = new Map<EngineChoice, OpenEngine>();

  constructor(private readonly openEngine: (choice: EngineChoice) => Promise<OpenEngine>) {}

  /** One call at a time. Choices that come to the same engine share it. */
  async open(choice: EngineChoice): Promise<OpenEngine> {
    const known = this.byChoice.get(choice) ?? (await this.openAnew(choice));
    this.byChoice.set(choice, known);
    return known;
  }

  /** The engine for pictures and scores: only a hardware GPU draws faster than the CPU. */
  async easelFor({ engine, status }: OpenEngine): Promise<Engine> {
    const drawsItself = engine.name === 'cpu' || (engine.name === 'webgpu' && !/software/i.test(status.detail));
    return drawsItself ? engine : (await this.open('cpu')).engine;
  }

  /** After a failure, such as a lost device, the next load opens the engine afresh. */
  discard(name: EngineName): void {
    this.named(name)?.engine.dispose();
    for (const [choice, { engine }] of this.byChoice) if (engine.name === name) this.byChoice.delete(choice);
  }

  private named(name: EngineChoice): OpenEngine | undefined {
    return [...this.byChoice.values()].find(({ engine }) => engine.name === name);
  }

  private async openAnew(choice: EngineChoice): Promise<OpenEngine> {
    const same = this.named(choice);
    if (same && choice === 'cpu') return { engine: same.engine, status: { ...same.status, notice: null } };
    const opened = await this.openEngine(choice);
    const twin = this.named(opened.engine.name);
    if (twin) opened.engine.dispose();
    return { ...opened, engine: twin?.engine ?? opened.engine };
  }
}
