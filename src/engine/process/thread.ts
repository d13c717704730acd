import { Worker } from 'node:worker_threads';
import type { Engine, EngineEvents, EngineOptions, Status } from '../../protocol/engine';
import { programPath } from './programs';
import { Crash, connect } from './rpc';
import { joined, type SlicedEngine } from './slices';
import { supervise } from './supervisor';

/** Opens a folder as a collection, with the graph in a worker thread. This thread only passes messages. */
export function startEngine(options: EngineOptions, events: Partial<EngineEvents> = {}): Engine {
  return supervise(startWorker, { ...options, background: true }, events);
}

/** The engine in the worker sees to its own child processes, so the one crash here is the thread's. */
function startWorker(options: EngineOptions, events: EngineEvents): Engine {
  const worker = new Worker(programPath('worker'), { workerData: options, execArgv: [] });
  let latest: Status = {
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
  const listeners: EngineEvents = {
    ...events,
    status(status) {
      latest = status;
      events.status(status);
    },
  };
  const line = connect<SlicedEngine>(listeners, worker, (message) => worker.postMessage(message));
  const call = joined(line.call);

  let closing = false;
  let failure = new Crash('The worker thread stopped.');
  worker.on('error', ({ code, message }: NodeJS.ErrnoException) => {
    const what = code === 'ERR_WORKER_OUT_OF_MEMORY' ? 'ran out of memory' : `stopped (${message})`;
    failure = new Crash(`The worker thread ${what}.`);
  });
  worker.on('exit', () => {
    line.cut(closing ? new Error('The collection is closed.') : failure);
    if (!closing) listeners.status({ ...latest, phase: 'failed', message: failure.message });
  });

  const own: Partial<Engine> = {
    status: () => call.status().catch(() => latest),
    async close() {
      closing = true;
      await call.close().catch(() => {});
      await worker.terminate();
    },
  };
  return new Proxy(call, { get: (target, name) => Reflect.get(name in own ? own : target, name) });
}
