import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { EngineEvents } from '../../protocol/engine';
import { openEngine } from '../index';
import { type SlicedEngine, sliced } from './slices';

const engine = openEngine(workerData, {
  status: (status) => host.status.asEvent(status),
  changed: () => host.changed.asEvent(),
  problems: (problems) => host.problems.asEvent(problems),
});

const host = createBirpc<EngineEvents, SlicedEngine>(sliced(engine), {
  post: (message) => parentPort?.postMessage(message),
  on: (receive) => parentPort?.on('message', receive),
  bind: 'functions',
  timeout: -1,
});
