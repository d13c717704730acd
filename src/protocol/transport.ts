/**
 * How a call crosses to another thread or to a webview. A message is unpacked in one go, which for 100,000 items
 * takes up to a second. So long lists travel as JSON bytes, which the extension host hands on without reading, or
 * reads a slice at a time.
 */
import type { CallOptions, CallProgress } from './calls';

/** A few milliseconds' worth of the largest rows, which are changed captions. */
const SLICE = 2000;

export interface Reply {
  /** The answer, with its long lists empty. */
  value: unknown;
  /** The rows of those lists. With no `field`, the answer itself is the list. */
  slices?: { field?: string; rows: Uint8Array }[];
}

export const toBytes = (list: unknown[]): Uint8Array => new TextEncoder().encode(JSON.stringify(list));

/** What was undefined in the list has become null. */
export const fromBytes = (bytes: Uint8Array): unknown[] =>
  JSON.parse(new TextDecoder().decode(bytes)).map((each: unknown) => each ?? undefined);

export function pack(answer: unknown): Reply {
  const slices: Reply['slices'] = [];
  function sliced(list: unknown, field?: string): unknown {
    if (!Array.isArray(list) || list.length <= SLICE) return list;
    for (let start = 0; start < list.length; start += SLICE)
      slices?.push({ field, rows: toBytes(list.slice(start, start + SLICE)) });
    return [];
  }
  const value =
    answer?.constructor === Object
      ? Object.fromEntries(Object.entries(answer).map(([field, each]) => [field, sliced(each, field)]))
      : sliced(answer);
  return { value, slices };
}

/** `pause` lets a thread that must stay free do other work between slices. */
export async function unpack(
  { value, slices = [] }: Reply,
  pause?: () => Promise<unknown>,
): Promise<unknown> {
  for (const { field, rows } of slices) {
    await pause?.();
    const list: unknown[] = field === undefined ? (value as unknown[]) : Reflect.get(Object(value), field);
    list.push(...fromBytes(rows));
  }
  return value;
}

let lastId = 0;

/** A signal cannot cross, so an abortable call gets a number, which is sent after it if it is aborted. */
export function sendAbortable<Result>(
  signal: AbortSignal | undefined,
  send: (id?: number) => Promise<Result>,
  sendAbort: (id: number) => Promise<unknown>,
): Promise<Result> {
  if (!signal) return send();
  signal.throwIfAborted();
  const id = ++lastId;
  const abort = () => sendAbort(id).catch(() => {});
  signal.addEventListener('abort', abort);
  return send(id).finally(() => signal.removeEventListener('abort', abort));
}

/** What crosses in place of a call's `CallOptions`: the numbers of its signal and of its listener. */
export interface CallNumbers {
  id?: number;
  listener?: number;
}

const listeners = new Map<number, CallOptions['onProgress']>();

/** `sendAbortable` for a call that may also have a listener. The sender must serve `hearProgress` to the receiver. */
export async function sendCall<Result>(
  { signal, onProgress }: CallOptions,
  send: (numbers: CallNumbers) => Promise<Result>,
  sendAbort: (id: number) => Promise<unknown>,
): Promise<Result> {
  if (!onProgress) return sendAbortable(signal, (id) => send({ id }), sendAbort);
  const listener = ++lastId;
  listeners.set(listener, onProgress);
  try {
    return await sendAbortable(signal, (id) => send({ id, listener }), sendAbort);
  } finally {
    listeners.delete(listener);
  }
}

export const hearProgress = (listener: number, update: CallProgress): void =>
  listeners.get(listener)?.(update);

/** The receiving end of `sendAbortable` and `sendCall`, for one sender. */
export class AbortableCalls {
  private readonly underWay = new Map<number, AbortController>();

  async run<Result>(id: number | undefined, call: (signal?: AbortSignal) => Promise<Result>) {
    if (id === undefined) return call();
    const controller = new AbortController();
    this.underWay.set(id, controller);
    return call(controller.signal).finally(() => this.underWay.delete(id));
  }

  /** `tell` calls the sender's `hearProgress`. */
  answer<Result>(
    { id, listener }: CallNumbers,
    tell: (listener: number, update: CallProgress) => unknown,
    call: (options: CallOptions) => Promise<Result>,
  ): Promise<Result> {
    const onProgress: CallOptions['onProgress'] =
      listener === undefined ? undefined : (update) => void tell(listener, update);
    return this.run(id, (signal) => call({ signal, onProgress }));
  }

  abort(id: number): void {
    this.underWay.get(id)?.abort();
  }
}
