/** How each of the engine's methods is treated on its way from a caller to a query. */
import type { AuditProgress } from './audit';
import type { Engine, EngineMethods } from './engine';
import type { WritingProgress } from './sentences';
import type { Reply } from './transport';

export interface CallPolicy {
  /**
   * By default a call waits until the folder has been read, and our own edits have been read back. `scan` waits only
   * for the former. With `item`, a large folder in the editor answers for the first argument from its cached scan.
   * `settled` waits for indexing, linking and tuning.
   */
  waits?: 'nothing' | 'scan' | 'item' | 'settled';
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
  settled: { waits: 'nothing', retried: true },
  problems: { waits: 'scan', large: true },
  pause: { waits: 'nothing', writes: 'state' },
  resume: { waits: 'nothing', writes: 'state' },
  close: { waits: 'nothing', writes: 'state' },
  lookForModel: { waits: 'scan', writes: 'state' },
  refresh: { writes: 'state' },
  startFrom: { writes: 'state' },

  complete: { waits: 'item', page: true },
  suggest: { waits: 'item', page: true, large: true },
  evidence: { page: true },
  evaluate: { waits: 'settled' },
  dismiss: { writes: 'state' },
  rules: {},
  setRules: { writes: 'state' },

  focus: { page: true },
  items: { page: true, large: true },
  item: { page: true },
  thumbnail: { page: true },
  listen: { page: true },
  frame: { page: true },
  list: { page: true, large: true },
  select: { page: true, large: true },
  group: { page: true, large: true },
  candidates: { page: true, large: true },
  next: { page: true },
  countTokens: { page: true },

  terms: { page: true, large: true },
  lookUp: { page: true, large: true },
  related: { page: true, large: true },
  examples: { page: true, large: true },
  vocabulary: { page: true, large: true },
  holders: { page: true, large: true },
  queryFor: { page: true },
  tagCategories: {},
  attributes: { page: true },
  goesWith: { page: true, large: true },
  regions: { page: true },
  regionFor: { page: true },
  typicalRegions: { page: true },
  aroundRegion: { page: true },

  describe: { page: true },
  describeInBatch: {},
  figures: {},
  describeFigure: {},
  fillFigure: {},

  search: { page: true, large: true },
  searchLog: { page: true },
  logSearch: { writes: 'state', page: true },
  clearSearchLog: { writes: 'state', page: true },

  // An audit waits for `settled` itself, unless it only looks for orphans or at alt text.
  audit: { page: true, large: true },
  auditItem: {},
  auditPage: {},
  checkForTraining: { page: true, large: true },
  trainingAdvice: { page: true },
  areDismissed: { large: true },
  dismissFinding: { writes: 'state' },
  dismissFindings: { writes: 'state' },
  repair: { writes: 'batch', large: true },

  keywordAt: {},
  references: { large: true },
  tables: { large: true },
  history: { page: true },
  edit: { writes: 'batch', large: true },
  relocate: { writes: 'batch', large: true },
  moved: { writes: 'state', large: true },
  undo: { writes: 'state', large: true },
  redo: { writes: 'state', large: true },
  markReviewed: { writes: 'state' },
  markUnreviewed: { writes: 'state' },
  export: { writes: 'state', large: true },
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
  options?: CallOptions,
) => Promise<Reply>;

/** What a call may tell of its work before it answers. It crosses to a webview as JSON. */
export type CallProgress = WritingProgress | AuditProgress;

export interface CallOptions {
  /** Rejects the call with the signal's reason. Work that has not begun is then never done. */
  signal?: AbortSignal;
  /** Hears each update in order, and none once the call has been answered or rejected. If it throws, the call rejects. */
  onProgress?(update: CallProgress): void;
}

type WithCallOptions<Argument> = Argument extends unknown[] | string | number | boolean | undefined
  ? Argument
  : Argument & CallOptions;

/** A method that takes `CallOptions` in its last argument: among its own options, or in an object after the others. */
export type Abortable<Method> = Method extends (...args: infer Args) => infer Result
  ? (...args: [...{ [N in keyof Args]: WithCallOptions<Args[N]> }, options?: CallOptions]) => Result
  : never;

/** An engine whose methods all go through `call`, each with its `CallOptions` taken out of its arguments. */
export function engineCalling(
  call: (method: MethodName, args: unknown[], options?: CallOptions) => Promise<unknown>,
): Engine {
  async function invoke(method: MethodName, args: unknown[]) {
    const last = args.at(-1);
    if (!(last instanceof Object && ('signal' in last || 'onProgress' in last))) return call(method, args);
    const { signal: given, onProgress, ...options } = last as CallOptions;
    const rest = [...args.slice(0, -1), ...(Object.keys(options).length > 0 ? [options] : [])];
    given?.throwIfAborted();
    const signal = policyOf(method).writes ? undefined : given;
    return new Promise((resolve, reject) => {
      let isOver = false;
      const ending = (settle: (outcome: unknown) => void) => (outcome: unknown) => {
        isOver = true;
        signal?.removeEventListener('abort', abort);
        settle(outcome);
      };
      const abort = () => ending(reject)(signal?.reason);
      function hear(update: CallProgress): void {
        try {
          if (!isOver) onProgress?.(update);
        } catch (error) {
          ending(reject)(error);
        }
      }
      signal?.addEventListener('abort', abort);
      call(method, rest, { signal, onProgress: onProgress && hear }).then(ending(resolve), ending(reject));
    });
  }
  const methods = Object.keys(CALLS) as MethodName[];
  const engine = methods.map((method) => [method, (...args: unknown[]) => invoke(method, args)]);
  return Object.fromEntries(engine) as Engine;
}
