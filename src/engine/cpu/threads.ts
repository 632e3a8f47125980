/**
 * Threads that share out a job's indices through one block of shared memory. The caller never waits for a thread to
 * join, only for indices that have been taken, so a slow or missing thread costs speed and nothing else.
 */
import type { Job } from './layout';
import { instantiate, type Kernel } from './wat';

/** A thread that passes each message to the function that `serveJobs` returns. */
export interface Thread {
  postMessage(message: ThreadMessage): void;
  terminate(): unknown;
}

export type ThreadMessage =
  | { kind: 'join'; control: Int32Array; memory: WebAssembly.Memory; thread: number }
  | {
      kind: 'load';
      executable: number;
      module: WebAssembly.Module;
      base: number;
      scratch: number;
      scratchLength: number;
    }
  | { kind: 'unload'; executable: number };

/**
 * The control block. TICKETS holds the number of messages sent so far above the number of indices left, so that one
 * compare-and-swap both takes an index and proves that the thread has every module.
 */
const [TICKETS, DONE, FAILED, EXECUTABLE, KERNEL, COUNT, FROM, TO] = [0, 16, 17, 32, 33, 34, 35, 36];
const ticketsOf = (messages: number, left: number): number => ((messages & 0x7fff) << 16) | left;

/** Waking a thread takes as long as a small job, so one that has just worked polls for a while before it sleeps. */
const POLLS = 20_000;

function waitWhile(control: Int32Array, cell: number, value: number): void {
  for (let poll = 0; poll < POLLS; poll++) if (Atomics.load(control, cell) !== value) return;
  Atomics.wait(control, cell, value);
}

/** Takes and runs indices until none is left. Returns the ticket word that ended it. */
function work(control: Int32Array, messages: number, run: (index: number) => void): number {
  for (;;) {
    const tickets = Atomics.load(control, TICKETS);
    const left = tickets & 0xffff;
    if (left === 0 || tickets !== ticketsOf(messages, left)) return tickets;
    if (Atomics.compareExchange(control, TICKETS, tickets, tickets - 1) !== tickets) continue;
    const count = control[COUNT];
    try {
      run(count - left);
    } catch {
      Atomics.store(control, FAILED, 1);
    }
    if (Atomics.add(control, DONE, 1) + 1 === count) Atomics.notify(control, DONE);
  }
}

export class ThreadPool {
  private readonly control = new Int32Array(new SharedArrayBuffer(4 * 48));
  private messages = 0;

  constructor(
    private readonly threads: Thread[],
    memory: WebAssembly.Memory,
  ) {
    this.tell((thread) => ({ kind: 'join', control: this.control, memory, thread }));
  }

  tell(message: (thread: number) => ThreadMessage): void {
    Atomics.store(this.control, TICKETS, ticketsOf(++this.messages, 0));
    this.threads.forEach((thread, i) => thread.postMessage(message(i + 1)));
    Atomics.notify(this.control, TICKETS);
  }

  /** `kernel` is the job's place among the executable's exports, and `run` does one index on this thread. */
  share(executable: number, kernel: number, { count, from = 0, to = 0 }: Job, run: (index: number) => void): void {
    const { control } = this;
    control.set([executable, kernel, count, from, to], EXECUTABLE);
    Atomics.store(control, DONE, 0);
    Atomics.store(control, TICKETS, ticketsOf(this.messages, count));
    Atomics.notify(control, TICKETS);
    work(control, this.messages, run);
    for (let done; (done = Atomics.load(control, DONE)) < count;) waitWhile(control, DONE, done);
    if (Atomics.exchange(control, FAILED, 0)) throw new Error('A WebAssembly kernel failed.');
  }

  dispose(): void {
    for (const thread of this.threads) thread.terminate();
  }
}

/** The body of a thread. It blocks between messages, and returns only when the caller has sent another. */
export function serveJobs(): (message: ThreadMessage) => void {
  const executables = new Map<number, { kernels: Kernel[]; scratch: number }>();
  let pool: Extract<ThreadMessage, { kind: 'join' }>;
  let messages = 0;
  return (message) => {
    messages++;
    if (message.kind === 'join') pool = message;
    else if (message.kind === 'unload') executables.delete(message.executable);
    else {
      const kernels = Object.values(instantiate(message.module, pool.memory, message.base));
      executables.set(message.executable, {
        kernels,
        scratch: 4 * (message.scratch + pool.thread * message.scratchLength),
      });
    }
    const { control } = pool;
    const run = (index: number): void => {
      const executable = executables.get(control[EXECUTABLE]);
      if (!executable) throw new Error('The thread lacks the executable.');
      executable.kernels[control[KERNEL]](index, control[FROM], control[TO], executable.scratch);
    };
    const idle = ticketsOf(messages, 0);
    while (work(control, messages, run) === idle) waitWhile(control, TICKETS, idle);
  };
}
