import { parentPort, type TransferListItem, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { type MethodName, policyOf } from '../../protocol/calls';
import type { EngineEvents } from '../../protocol/engine';
import {
  AbortableCalls,
  type CallNumbers,
  type hearProgress,
  pack,
  type Reply,
} from '../../protocol/transport';
import { openFolder } from '../dispatch';
import { Crash } from './rpc';

const call = openFolder(workerData, {
  status: (status) => host.status.asEvent(status),
  changed: () => host.changed.asEvent(),
  problems: (problems) => host.problems.asEvent(problems),
  admitServer: (origin) => host.admitServer(origin),
  serverWantsKey: (origin) => host.serverWantsKey.asEvent(origin),
});
const abortable = new AbortableCalls();

const functions = {
  /** An error loses its class between threads, so a crash comes as a reply. */
  async answer(
    method: MethodName,
    args?: unknown[] | Uint8Array,
    numbers: CallNumbers = {},
  ): Promise<Reply | { crash: string }> {
    try {
      const reply = await abortable.answer(numbers, host.hearProgress.asEvent, (options) =>
        call(method, args, options),
      );
      return policyOf(method).large ? pack(reply.value) : reply;
    } catch (error) {
      if (error instanceof Crash) return { crash: error.message };
      throw error;
    }
  },
  abort: (id: number) => abortable.abort(id),
};

export type WorkerFunctions = typeof functions;

const host = createBirpc<Required<EngineEvents> & { hearProgress: typeof hearProgress }, object>(functions, {
  // Slices are handed over without a copy.
  post: (message: { r?: Reply }) =>
    parentPort?.postMessage(
      message,
      message.r?.slices?.map(({ rows }) => rows.buffer as TransferListItem),
    ),
  on: (receive) => parentPort?.on('message', receive),
  timeout: -1,
});
