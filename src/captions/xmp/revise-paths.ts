import { isDeepStrictEqual } from 'node:util';
import type { Caption } from '../caption';
import { changes, reviseCaption } from '../edit/revise';
import type { CaptionEdit } from '../format';
import { termOf } from '../term';
import { captionOfPaths, type KeywordPath, keyOf, lastName, pathOf } from './keywords';

export interface RevisedPath {
  path: KeywordPath;
  /** The index in the old list. Absent if it is new. */
  from?: number;
}

/** A path takes the place of the whole old one, and a plain name that of its leaf. */
function renamed(path: KeywordPath, text: string): KeywordPath {
  if (text === lastName(path)) return path;
  const given = pathOf(text);
  return given.length > 1 ? given : path.with(-1, text);
}

/** The path once the edit's changes of name have reached its parents, as if each were a keyword. */
function withParentsRenamed(path: KeywordPath, naming: CaptionEdit): KeywordPath {
  let parents: KeywordPath = [];
  for (let depth = 1; depth < path.length; depth++) {
    const parent = path.slice(0, depth);
    const [revised] = reviseCaption(captionOfPaths([parent], []), [naming]).keywords;
    parents = renamed([...parents, lastName(parent)], revised?.text ?? lastName(parent));
  }
  return [...parents, lastName(path)];
}

/** Lightroom copies parents into the flat keywords. These are the new names of such copies, by term. */
function renamedCopies(paths: KeywordPath[], { rename = [] }: CaptionEdit): Map<string, string> {
  const pairs = rename.map(({ from, to }) => [pathOf(from), pathOf(to)] as const);
  return new Map(
    pairs
      .filter(([from]) => paths.some((path) => keyOf(path).startsWith(`${keyOf(from)}|`)))
      .map(([from, to]) => [termOf(lastName(from)), lastName(to)]),
  );
}

function reviseOnce(old: RevisedPath[], edit: CaptionEdit): RevisedPath[] {
  const paths = old.map(({ path }) => path);
  const { rename, replace, spaces } = edit;
  const naming = (rename || replace || spaces) && { rename, replace, spaces };
  const copies = renamedCopies(paths, edit);
  const revised = reviseCaption(captionOfPaths(paths, []), [edit]).keywords.map(({ text, from }) => {
    const before = from === undefined ? undefined : old[from];
    if (!before) return { path: pathOf(text), isChanged: true };
    const isCopy = before.path.length === 1 && text === lastName(before.path);
    const moved = naming ? withParentsRenamed(before.path, naming) : before.path;
    const path = renamed(moved, (isCopy && copies.get(termOf(text))) || text);
    return { path, from: before.from, isChanged: keyOf(path) !== keyOf(before.path) };
  });
  const taken = new Set(revised.filter(({ isChanged }) => !isChanged).map(({ path }) => keyOf(path)));
  return revised.filter(({ path, isChanged }) => {
    if (!isChanged) return true;
    const isRepeat = taken.has(keyOf(path));
    taken.add(keyOf(path));
    return !isRepeat;
  });
}

export function revisePaths(paths: KeywordPath[], edits: CaptionEdit[]): RevisedPath[] {
  return edits.reduce<RevisedPath[]>(
    reviseOnce,
    paths.map((path, from) => ({ path, from })),
  );
}

export const pathsOf = ({ keywords, paths }: Caption) =>
  keywords.map((keyword, index) => pathOf(paths?.[index] ?? keyword));

/** Whether the edits would change a caption, if only in the parents of its hierarchical keywords. */
export function changesWithParents(caption: Caption, edits: CaptionEdit[]): boolean {
  if (changes(caption, edits)) return true;
  if (!caption.paths) return false;
  const old = pathsOf(caption);
  return revisePaths(old, edits).some(({ path }, index) => !isDeepStrictEqual(path, old[index]));
}
