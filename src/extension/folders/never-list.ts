import { inTurn } from '../change-history';
import { type Folder, rulesOf } from './folder';

/** False if the folder's list had them all. */
export function addPatterns(folder: Folder, patterns: string[]): Promise<boolean> {
  return changeList(folder, (never) => [...new Set([...never, ...patterns])]);
}

export function removePattern(folder: Folder, pattern: string): Promise<boolean> {
  return changeList(folder, (never) => never.filter((other) => other !== pattern));
}

/** In turn, since two quick clicks would otherwise each start from the same list. */
function changeList(folder: Folder, change: (never: string[]) => string[]): Promise<boolean> {
  return inTurn(async () => {
    const before = (await rulesOf(folder)).never;
    const never = change(before);
    await folder.collection.engine.setRules(folder.directory, { never });
    return never.length !== before.length;
  });
}
