/** Feeds one executable's dispatches to the queue, in submissions of a few tens of milliseconds. */

/** What issuing a dispatch is reckoned to cost, in floating-point operations. */
const DISPATCH_WORK = 1e7;
const [SHORT_WAIT_MS, LONG_WAIT_MS] = [10, 50];

export interface Launch {
  pipeline: GPUComputePipeline;
  workgroups: number;
  round: number;
  work: number;
}

export class Stream {
  private encoder?: GPUCommandEncoder;
  private pass?: GPUComputePassEncoder;
  private round = -1;
  private work = 0;
  private budget: number;
  private previous?: Promise<unknown>;

  /** `leastWork` is a floor for a submission, so that slow completion signals cannot starve the device. */
  constructor(
    private readonly device: GPUDevice,
    private readonly groups: { storage: GPUBindGroup; rounds: GPUBindGroup },
    private readonly leastWork: number,
  ) {
    this.budget = leastWork;
  }

  get full(): boolean {
    return this.work >= this.budget;
  }

  dispatch({ pipeline, workgroups, round, work }: Launch): void {
    if (!this.pass) {
      this.pass = this.commands().beginComputePass();
      this.pass.setBindGroup(0, this.groups.storage);
      this.round = -1;
    }
    if (round !== this.round) {
      this.pass.setBindGroup(1, this.groups.rounds, [round * this.device.limits.minUniformBufferOffsetAlignment]);
      this.round = round;
    }
    this.pass.setPipeline(pipeline);
    this.pass.dispatchWorkgroups(workgroups);
    this.work += work + DISPATCH_WORK;
  }

  /** The encoder, outside any compute pass. */
  commands(): GPUCommandEncoder {
    this.pass?.end();
    this.pass = undefined;
    return (this.encoder ??= this.device.createCommandEncoder());
  }

  submit(): void {
    if (this.encoder) this.device.queue.submit([this.commands().finish()]);
    this.encoder = undefined;
  }

  /** Submits, and waits for the submission before: two are in flight at most. The wait sizes the next one. */
  async turn(): Promise<void> {
    this.submit();
    this.work = 0;
    const { previous } = this;
    this.previous = this.device.queue.onSubmittedWorkDone();
    if (!previous) return;
    const start = performance.now();
    await previous;
    const waited = performance.now() - start;
    if (waited < SHORT_WAIT_MS) this.budget = Math.min(1.5 * this.budget, 64 * this.leastWork);
    if (waited > LONG_WAIT_MS) this.budget = Math.max(this.budget / 2, this.leastWork);
  }

  /** Call once the device has caught up, as it has after a read. */
  drained(): void {
    this.work = 0;
    this.previous = undefined;
  }
}
