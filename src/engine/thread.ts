import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { Engine, EngineEvents, EngineOptions, Status } from '../protocol/engine';
import { programPath } from './child';

/** Opens a folder as a collection, with the graph in a worker thread. This thread only passes messages. */
export function startEngine(options: EngineOptions, events: Partial<EngineEvents> = {}): Engine {
  const worker = new Worker(programPath('worker'), {
    workerData: { ...options, background: true },
    execArgv: [],
  });
  let status: Status = {
    phase: 'scanning',
    done: 0,
    total: 0,
    items: 0,
    captioned: 0,
    terms: 0,
    borrowed: 0,
    media: [],
    features: 'offline',
  };
  let closing = false;
  const listeners: EngineEvents = {
    status(latest) {
      status = latest;
      events.status?.(latest);
    },
    changed: () => events.changed?.(),
    problems: (problems) => events.problems?.(problems),
  };
  const remote = createBirpc<Engine, EngineEvents>(listeners, {
    post: (message) => worker.postMessage(message),
    on: (receive) => worker.on('message', receive),
    timeout: -1,
  });

  let failure = new Error('The worker thread stopped.');
  worker.on('error', (error) => {
    failure = error;
  });
  worker.on('exit', () => {
    remote.$close(failure);
    if (!closing) events.status?.({ ...status, phase: 'failed', message: failure.message });
  });

  async function close(): Promise<void> {
    closing = true;
    await remote.close().catch(() => {});
    await worker.terminate();
  }
  return new Proxy(remote, { get: (target, name) => (name === 'close' ? close : Reflect.get(target, name)) });
}
