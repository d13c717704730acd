import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import { type CallOptions, type Connection, policyOf } from '../protocol/calls';
import type { EngineEvents, EngineMethods, EngineOptions } from '../protocol/engine';
import { fromBytes } from '../protocol/transport';
import { auditQueries } from './audit/queries';
import { completionQueries } from './completion/keyword-completion';
import { editQueries } from './queries/edit-queries';
import { guidanceQueries } from './queries/guidance-queries';
import { itemQueries } from './queries/item-queries';
import { ruleQueries } from './queries/never-suggest';
import { regionQueries } from './queries/region-queries';
import { termQueries } from './queries/term-queries';
import { workbenchQueries } from './queries/workbench-queries';
import { inFolder } from './query-context';
import { searchQueries } from './search/queries';
import { batchQueries } from './sentences/batch-queries';
import { describeQueries } from './sentences/describe-queries';
import { documentQueries } from './sentences/document-queries';
import { figureQueries } from './sentences/figure-queries';
import { Session } from './session';

/** Opens a folder in this thread. A call waits as the table of calls says, and then runs its query. */
export function openFolder(options: EngineOptions, events: EngineEvents): Connection {
  const session = new Session(options, events);
  const methods = methodsOf(session);
  const oneAtATime = pLimit(1);
  return async (method, given = [], { signal, onProgress } = {}) => {
    const args = Array.isArray(given) ? given : fromBytes(given);
    await session.waitFor(policyOf(method).waits, args[0], signal);
    // An abort may be queued behind its call, so messages are read before each abortable query.
    if (signal) await oneAtATime(() => setImmediate());
    signal?.throwIfAborted();
    return { value: await Reflect.apply(methods[method], { signal, onProgress }, args) };
  };
}

function methodsOf(session: Session): EngineMethods {
  const regions = regionQueries(session);
  return {
    ...itemQueries(session),
    ...completionQueries(session),
    ...termQueries(session),
    ...editQueries(session, (paths) => session.readLater(paths)),
    ...auditQueries(session),
    ...workbenchQueries(session),
    ...guidanceQueries(session),
    ...describeQueries(session),
    ...batchQueries(session),
    ...figureQueries(session),
    ...documentQueries(session),
    ...ruleQueries(session),
    ...regions,
    ...searchQueries(session, regions),
    status: async () => session.status,
    async settled(this: CallOptions, { meanings = true }: { meanings?: boolean } = {}) {
      await session.settled(this.signal, meanings);
      return session.status;
    },
    async lookForModel() {
      session.meanings.lookForModel();
      session.writer.lookForModel();
    },
    problems: async () => session.problems,
    pause: () => session.setPaused(true),
    resume: () => session.setPaused(false),
    refresh: (paths) => session.indexer.refresh(paths.map(inFolder)),
    startFrom: (directory) => session.indexer.startFrom(inFolder(directory)),
    close: () => session.close(),
  };
}
