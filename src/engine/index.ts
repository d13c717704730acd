import { resolve } from 'node:path';
import { withoutLanguage } from '../captions/language';
import type { Engine, EngineEvents, EngineOptions } from '../protocol/engine';
import { auditQueries } from './audit/queries';
import { completionQueries } from './completion/keyword-completion';
import { supervise } from './process/supervisor';
import { editQueries } from './queries/edit-queries';
import { guidanceQueries } from './queries/guidance-queries';
import { itemQueries } from './queries/item-queries';
import { neverSuggestedAt } from './queries/never-suggest';
import { reasonsFor } from './queries/region-queries';
import { languageOfPath } from './queries/term-lookup';
import { termQueries } from './queries/term-queries';
import { vocabularyQueries } from './queries/vocabulary-queries';
import { workbenchQueries } from './queries/workbench-queries';
import { searchQueries } from './search/queries';
import { describeQueries } from './sentences/describe-queries';
import { documentQueries } from './sentences/document-queries';
import { figureQueries } from './sentences/figure-queries';
import { Session } from './session';

export { isDocument } from '../captions/documents/kinds';

type Immediate = 'status' | 'problems' | 'settled' | 'pause' | 'resume' | 'close';

/** These take a path first, and need not wait until a reopened folder has been checked. */
const FROM_MEMORY = ['suggest', 'complete'];

const inFolder = (path: string) => (path === '.' ? '' : path);

/** Opens a folder as a collection, with the graph in this thread. Indexing starts at once. */
export function openEngine(options: EngineOptions, events: Partial<EngineEvents> = {}): Engine {
  const [folder, store] = [resolve(options.folder), options.store && resolve(options.store)];
  return supervise(openOnce, { ...options, folder, store }, events);
}

function openOnce(options: EngineOptions, events: Partial<EngineEvents>): Engine {
  const session = new Session(options, events);
  const { indexer, collections } = session;
  const reasons = reasonsFor({
    collectionAt: async (path) => collections.at(path).collection,
    languageOf: (path) => languageOfPath(session, path),
    unwantedFor: (file) => neverSuggestedAt(session.preferences, file),
    async describe(files) {
      const entries = files.flatMap(
        (file) => collections.items.entries.get(file) ?? collections.borrowed.get(file) ?? [],
      );
      const described = await indexer.describe(
        entries.flatMap(({ file, content }) => (content ? [{ file, content }] : [])),
      );
      return new Map(described.map(({ file, description }) => [file, description]));
    },
  });
  const afterScan: Omit<Engine, Immediate> = {
    ...itemQueries(session),
    ...completionQueries(session),
    ...termQueries(session),
    ...editQueries(session, (paths) => session.readLater(paths)),
    ...auditQueries(session),
    ...workbenchQueries(session),
    ...vocabularyQueries(session),
    ...guidanceQueries(session),
    ...describeQueries(session),
    ...documentQueries(session),
    ...figureQueries(session),
    ...reasons,
    ...searchQueries(session, reasons),
    refresh: (paths) => indexer.refresh(paths.map(inFolder)),
    startFrom: (directory) => indexer.startFrom(inFolder(directory)),
    dismiss: (file, terms, dismissed = true) =>
      indexer.dismiss(
        collections.items.named(file).file,
        [terms].flat().map((term) => withoutLanguage(collections.at(file).termOf(term))),
        dismissed,
      ),
    rules: () => indexer.rules(),
    setRules: (directory, rules) => indexer.setRules(inFolder(directory), rules),
  };
  const waiting = Object.entries(afterScan).map(([name, method]) => [
    name,
    async (...args: unknown[]) => {
      await (FROM_MEMORY.includes(name) ? session.knowing(String(args[0])) : session.current());
      return Reflect.apply(method, undefined, args);
    },
  ]);
  return {
    ...(Object.fromEntries(waiting) as typeof afterScan),
    status: async () => session.status,
    // What we have written ourselves has none, so a command need not read it again before it ends.
    problems: () => session.scanned.then(() => session.problems),
    settled: () => session.settled(),
    pause: () => session.setPaused(true),
    resume: () => session.setPaused(false),
    close: () => session.close(),
  };
}
