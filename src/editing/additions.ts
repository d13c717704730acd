import { isDeepStrictEqual } from 'node:util';
import { type Caption, changes, termOf } from '../captions/index';
import type { Origin } from '../collection/entry';
import { isPath, leafOf, type Variant } from './variants';

const PREFERENCE: Origin['kind'][] = ['text', 'table', 'xmp', 'json'];

/** The origins that take an item's new keywords: one, with its twin if it has one. */
export function takersOf(origins: Origin[]): Origin[] {
  const able = origins.filter(({ kind, takesKeywords }) => takesKeywords && kind !== 'embedded');
  const taker =
    able.find(hasKeywords) ??
    origins.find((origin) => origin.kind === 'embedded' && hasKeywords(origin)) ??
    able.sort((a, b) => PREFERENCE.indexOf(a.kind) - PREFERENCE.indexOf(b.kind))[0];
  return taker ? [taker, ...able.filter((other) => areTwins(taker, other))] : [];
}

const hasKeywords = ({ caption }: Origin) => caption.keywords.length > 0;

/** img2dataset writes one caption to both `a.txt` and `a.json`. */
function areTwins(a: Origin, b: Origin): boolean {
  return (
    ((a.kind === 'text' && b.kind === 'json') || (a.kind === 'json' && b.kind === 'text')) &&
    isDeepStrictEqual([a.caption.keywords, a.caption.sentences], [b.caption.keywords, b.caption.sentences])
  );
}

/** Whether a caption has a keyword, or a path, once the edits have taken away and renamed what they do. */
export function willHave({ keywords, paths }: Caption, edits: Variant[], wanted: string): boolean {
  const term = termOf(leafOf(wanted));
  const isWanted = (keyword: string, path: string | undefined) =>
    path && isPath(wanted) ? termOf(path) === termOf(wanted) : termOf(keyword) === term;
  const takings = edits.map(({ remove, removeMatching, rename, replace }) => ({
    remove,
    removeMatching,
    rename,
    replace,
  }));
  const renamings = edits
    .at(-1)
    ?.rename?.filter(({ to }) => isWanted(leafOf(to), isPath(to) ? to : undefined));
  return keywords.some((keyword, place) => {
    const reaches = (steps: Parameters<typeof changes>[1]) =>
      changes({ keywords: [keyword], sentences: [], paths: [paths?.[place]] }, steps);
    if (isWanted(keyword, paths?.[place])) return !reaches(takings);
    return renamings?.some(({ from }) => termOf(from) === termOf(keyword)) && !reaches(takings.slice(0, -1));
  });
}
