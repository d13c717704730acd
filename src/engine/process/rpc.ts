import type { EventEmitter } from 'node:events';
import { type BirpcReturn, createBirpc } from 'birpc';

/** A thread or process of ours has ended unasked. Unlike other failures, a fresh start may cure it. */
export class Crash extends Error {}

export type Remote<Functions extends object> = BirpcReturn<Functions, object>;

/** Calls to and from another thread or process. After `cut`, those under way and all later ones get its reason. */
export function connect<Functions extends object>(
  local: object,
  other: EventEmitter,
  post: (message: object) => unknown,
): { call: Remote<Functions>; cut(reason: Error): void } {
  let end: Error | undefined;
  const call = createBirpc<Functions, object>(local, {
    post,
    on: (receive) => other.on('message', receive),
    onRequest: (request, send) => (end ? Promise.reject(end) : send(request)),
    timeout: -1,
  });
  return {
    call,
    cut(reason) {
      end = reason;
      call.$rejectPendingCalls(({ reject }) => reject(reason));
    },
  };
}
