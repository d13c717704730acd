/** Lets synchronous code call an asynchronous function, which runs in a thread while the caller waits. */

import {
  MessageChannel,
  type MessagePort,
  receiveMessageOnPort,
  Worker,
  workerData,
} from 'node:worker_threads';
import { programPath } from './programs';

interface ThreadLine {
  port: MessagePort;
  /** Counts the thread's signs of life. A caller that is blocked would not hear of its death. */
  pulse: Int32Array;
}

const PULSE_MILLISECONDS = 1000;
const SILENCE_MILLISECONDS = 20_000;
const IDLE_MILLISECONDS = 2000;

/** Its thread starts with the first call, and ends when idle. */
export class BlockingThread {
  private running?: ThreadLine & { worker: Worker; idle: NodeJS.Timeout };
  private hasFailed = false;

  constructor(private readonly program: string) {}

  /** Undefined once the thread has failed. */
  call(...args: unknown[]): unknown {
    try {
      if (!this.hasFailed) return this.ask(args);
    } catch {
      this.hasFailed = true;
      this.stop();
    }
    return undefined;
  }

  private ask(args: unknown[]): unknown {
    this.running ??= this.start();
    const { port, pulse, idle } = this.running;
    port.postMessage(args);
    for (;;) {
      const seen = Atomics.load(pulse, 0);
      const reply = receiveMessageOnPort(port);
      if (reply) {
        idle.refresh();
        return reply.message;
      }
      if (Atomics.wait(pulse, 0, seen, SILENCE_MILLISECONDS) === 'timed-out')
        throw new Error('The thread has stopped.');
    }
  }

  private start() {
    const { port1, port2 } = new MessageChannel();
    const pulse = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const line: ThreadLine = { port: port2, pulse };
    const worker = new Worker(programPath(this.program), { workerData: line, transferList: [port2] });
    worker.on('error', () => {}).unref();
    return { port: port1, pulse, worker, idle: setTimeout(() => this.stop(), IDLE_MILLISECONDS).unref() };
  }

  private stop(): void {
    clearTimeout(this.running?.idle);
    void this.running?.worker.terminate();
    this.running = undefined;
  }
}

/** Answers a `BlockingThread`, in its program. */
export function serveBlockedCaller(answer: (...args: never[]) => Promise<unknown>): void {
  const { port, pulse }: ThreadLine = workerData;
  function beat(): void {
    Atomics.add(pulse, 0, 1);
    Atomics.notify(pulse, 0);
  }
  setInterval(beat, PULSE_MILLISECONDS);
  port.on('message', async (args: never[]) => {
    port.postMessage(await answer(...args));
    beat();
  });
}
