import { record } from '../editing/change-history';
import { type CollectionFolder, rulesOf } from './folder';

/** Resolves to the entry in the history: none if the folder's list had them all. */
export function addPatterns(folder: CollectionFolder, patterns: string[]): Promise<string | undefined> {
  return changeList(folder, (never) => [...new Set([...never, ...patterns])]);
}

export function removePattern(folder: CollectionFolder, pattern: string): Promise<string | undefined> {
  return changeList(folder, (never) => never.filter((other) => other !== pattern));
}

/** In turn, since two quick clicks would otherwise each start from the same list. */
function changeList(
  folder: CollectionFolder,
  change: (never: string[]) => string[],
): Promise<string | undefined> {
  return record(folder.collection, async () => {
    const never = change((await rulesOf(folder)).never);
    await folder.collection.engine.setRules(folder.directory, { never });
  });
}
