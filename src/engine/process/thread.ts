import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { type Connection, engineCalling } from '../../protocol/calls';
import type { Engine, EngineEvents, EngineOptions, Status } from '../../protocol/engine';
import { hearProgress, sendCall, unpack } from '../../protocol/transport';
import { programPath } from './programs';
import { Crash, connect } from './rpc';
import { Supervisor } from './supervisor';
import type { WorkerFunctions } from './worker-thread';

/** For a caller that only passes a webview's question and its answer on, and so need not unpack either. */
export interface Relaying {
  relay: Connection;
}

/** Opens a folder as a collection, with the graph in a worker thread. This thread only passes messages. */
export function startEngine(options: EngineOptions, events: Partial<EngineEvents> = {}): Engine {
  const { call } = new Supervisor(startWorker, { ...options, background: true }, events);
  const engine = engineCalling(async (...request) => unpack(await call(...request), setImmediate));
  return Object.assign(engine, { relay: call } satisfies Relaying);
}

function startWorker(options: EngineOptions, events: EngineEvents): Connection {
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
  const line = connect<WorkerFunctions>({ ...listeners, hearProgress }, worker, (message) =>
    worker.postMessage(message),
  );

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

  const call: Connection = async (method, args, options = {}) => {
    const reply = await sendCall(
      options,
      (numbers) => line.call.answer(method, args, numbers),
      line.call.abort,
    );
    if ('crash' in reply) throw new Crash(reply.crash);
    return reply;
  };
  return async (method, ...rest) => {
    if (method === 'status') return call(method).catch(() => ({ value: latest }));
    if (method !== 'close') return call(method, ...rest);
    closing = true;
    await call(method).catch(() => {});
    await worker.terminate();
    return { value: undefined };
  };
}
