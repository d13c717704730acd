/** How each of the engine's methods is treated on its way from a caller to a query. */
import type { Engine, EngineMethods } from './engine';
import type { Reply } from './transport';

export interface CallPolicy {
  /**
   * `scan` waits until the folder has been read, and `captions` also until our own edits have been read back.
   * `item` is `captions`, except that in the editor a large folder answers for the first argument from its cached
   * scan. `settled` waits for indexing, linking and tuning.
   */
  waits: 'nothing' | 'scan' | 'item' | 'captions' | 'settled';
  /** A call that writes cannot be aborted. A crash may leave a `batch` half written, for undo to take back. */
  writes?: 'state' | 'batch';
  /** Whether a webview may call it. No such call writes a caption, since edits must pass the editor's buffers. */
  page?: true;
  /** Whether it is made again after a crash. */
  retried?: true;
  /** Whether its reply may have a row for each item, and so crosses a thread in slices. */
  large?: true;
}

export const CALLS = {
  status: { waits: 'nothing' },
  settled: { waits: 'settled', retried: true },
  problems: { waits: 'scan', large: true },
  pause: { waits: 'nothing', writes: 'state' },
  resume: { waits: 'nothing', writes: 'state' },
  close: { waits: 'nothing', writes: 'state' },
  refresh: { waits: 'captions', writes: 'state' },
  startFrom: { waits: 'captions', writes: 'state' },

  complete: { waits: 'item', page: true },
  suggest: { waits: 'item', page: true, large: true },
  evidence: { waits: 'captions', page: true },
  evaluate: { waits: 'settled' },
  dismiss: { waits: 'captions', writes: 'state' },
  rules: { waits: 'captions' },
  setRules: { waits: 'captions', writes: 'state' },

  focus: { waits: 'captions', page: true },
  items: { waits: 'captions', page: true, large: true },
  item: { waits: 'captions', page: true },
  thumbnail: { waits: 'captions', page: true },
  listen: { waits: 'captions', page: true },
  frame: { waits: 'captions', page: true },
  list: { waits: 'captions', page: true, large: true },
  select: { waits: 'captions', page: true, large: true },
  group: { waits: 'captions', page: true, large: true },
  candidates: { waits: 'captions', page: true, large: true },
  next: { waits: 'captions', page: true },
  countTokens: { waits: 'captions', page: true },

  terms: { waits: 'captions', page: true, large: true },
  lookUp: { waits: 'captions', page: true, large: true },
  related: { waits: 'captions', page: true, large: true },
  examples: { waits: 'captions', page: true, large: true },
  vocabulary: { waits: 'captions', page: true, large: true },
  holders: { waits: 'captions', page: true, large: true },
  queryFor: { waits: 'captions', page: true },
  attributes: { waits: 'captions', page: true },
  goesWith: { waits: 'captions', page: true, large: true },
  regions: { waits: 'captions', page: true },
  regionFor: { waits: 'captions', page: true },
  typicalRegions: { waits: 'captions', page: true },
  aroundRegion: { waits: 'captions', page: true },

  describe: { waits: 'captions', page: true },
  figures: { waits: 'captions' },
  describeFigure: { waits: 'captions' },
  fillFigure: { waits: 'captions' },

  search: { waits: 'captions', page: true, large: true },
  searchLog: { waits: 'captions', page: true },
  logSearch: { waits: 'captions', writes: 'state', page: true },
  clearSearchLog: { waits: 'captions', writes: 'state', page: true },

  // An audit waits for `settled` itself, unless it only looks for orphans.
  audit: { waits: 'captions', page: true, large: true },
  auditItem: { waits: 'captions' },
  checkForTraining: { waits: 'captions', page: true, large: true },
  areDismissed: { waits: 'captions', large: true },
  dismissFinding: { waits: 'captions', writes: 'state' },
  dismissFindings: { waits: 'captions', writes: 'state' },
  repair: { waits: 'captions', writes: 'batch', large: true },

  keywordAt: { waits: 'captions' },
  references: { waits: 'captions', large: true },
  tables: { waits: 'captions', large: true },
  history: { waits: 'captions', page: true },
  edit: { waits: 'captions', writes: 'batch', large: true },
  relocate: { waits: 'captions', writes: 'batch', large: true },
  moved: { waits: 'captions', writes: 'state', large: true },
  undo: { waits: 'captions', writes: 'state', large: true },
  redo: { waits: 'captions', writes: 'state', large: true },
  markReviewed: { waits: 'captions', writes: 'state' },
  markUnreviewed: { waits: 'captions', writes: 'state' },
  export: { waits: 'captions', writes: 'state', large: true },
} as const satisfies Record<keyof EngineMethods, CallPolicy>;

export type MethodName = keyof typeof CALLS;
export type MethodsWith<Policy> = {
  [M in MethodName]: (typeof CALLS)[M] extends Policy ? M : never;
}[MethodName];

export const policyOf = (method: MethodName): CallPolicy => CALLS[method];

/** Calls an open folder, in this thread or another. Arguments are bytes when they come from a webview. */
export type Connection = (
  method: MethodName,
  args?: unknown[] | Uint8Array,
  signal?: AbortSignal,
) => Promise<Reply>;

export interface CallOptions {
  /** Rejects the call with the signal's reason. Work that has not begun is then never done. */
  signal?: AbortSignal;
}

type WithSignal<Argument> = Argument extends unknown[] | string | number | boolean | undefined
  ? Argument
  : Argument & CallOptions;

/** A method that takes a signal in its last argument: among its own options, or in an object after the others. */
export type Abortable<Method> = Method extends (...args: infer Args) => infer Result
  ? (...args: [...{ [N in keyof Args]: WithSignal<Args[N]> }, options?: CallOptions]) => Result
  : never;

/** An engine whose methods all go through `call`, each with its signal taken out of its arguments. */
export function engineCalling(
  call: (method: MethodName, args: unknown[], signal?: AbortSignal) => Promise<unknown>,
): Engine {
  async function invoke(method: MethodName, args: unknown[]) {
    const last = args.at(-1);
    if (!(last instanceof Object && 'signal' in last)) return call(method, args);
    const { signal, ...options } = last as CallOptions;
    const rest = [...args.slice(0, -1), ...(Object.keys(options).length > 0 ? [options] : [])];
    signal?.throwIfAborted();
    if (!signal || policyOf(method).writes) return call(method, rest);
    return new Promise((resolve, reject) => {
      const abort = () => reject(signal.reason);
      signal.addEventListener('abort', abort);
      call(method, rest, signal)
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', abort));
    });
  }
  const methods = Object.keys(CALLS) as MethodName[];
  const engine = methods.map((method) => [method, (...args: unknown[]) => invoke(method, args)]);
  return Object.fromEntries(engine) as Engine;
}
