import { record } from '../change-history';
import { type Folder, rulesOf } from './folder';

/** Resolves to the entry in the history: none if the folder's list had them all. */
export function addPatterns(folder: Folder, patterns: string[]): Promise<string | undefined> {
  return changeList(folder, (never) => [...new Set([...never, ...patterns])]);
}

export function removePattern(folder: Folder, pattern: string): Promise<string | undefined> {
  return changeList(folder, (never) => never.filter((other) => other !== pattern));
}

/** In turn, since two quick clicks would otherwise each start from the same list. */
function changeList(folder: Folder, change: (never: string[]) => string[]): Promise<string | undefined> {
  return record(folder.collection, async () => {
    const never = change((await rulesOf(folder)).never);
    await folder.collection.engine.setRules(folder.directory, { never });
  });
}
