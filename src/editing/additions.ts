import { isDeepStrictEqual } from 'node:util';
import { type Caption, reviseCaption, termOf } from '../captions/index';
import type { Origin } from '../collection/entry';
import { isPath, leafOf, type Variant } from './variants';

const PREFERENCE: Origin['kind'][] = ['text', 'table', 'xmp', 'json', 'document'];

/** The origins that take an item's new keywords: one, with its twin if it has one. */
export function takersOf(origins: Origin[]): Origin[] {
  const able = origins.filter(({ kind, takesKeywords }) => takesKeywords && kind !== 'embedded');
  const taker =
    able.find(hasKeywords) ??
    origins.find((origin) => origin.kind === 'embedded' && hasKeywords(origin)) ??
    able.sort((a, b) => PREFERENCE.indexOf(a.kind) - PREFERENCE.indexOf(b.kind))[0];
  return taker ? [taker, ...able.filter((other) => areTwins(taker, other))] : [];
}

/** New sentences go where the item's others are, or else with its keywords. */
export function sentenceTakersOf(origins: Origin[]): Origin[] {
  const taker = origins.find(
    ({ kind, caption, takesKeywords }) =>
      caption.sentences.length > 0 && (takesKeywords || kind === 'embedded'),
  );
  return taker ? [taker, ...origins.filter((other) => areTwins(taker, other))] : takersOf(origins);
}

const hasKeywords = ({ caption }: Origin) => caption.keywords.length > 0;

/** img2dataset writes one caption to both `a.txt` and `a.json`. */
function areTwins(a: Origin, b: Origin): boolean {
  return (
    ((a.kind === 'text' && b.kind === 'json') || (a.kind === 'json' && b.kind === 'text')) &&
    isDeepStrictEqual([a.caption.keywords, a.caption.sentences], [b.caption.keywords, b.caption.sentences])
  );
}

/** Whether a caption has a keyword, or a path, after some edits. */
export function willHave(caption: Caption, edits: Variant[], wanted: string): boolean {
  return reviseCaption(caption, edits).keywords.some(({ text, from }) => {
    const path = isPath(text) ? text : from !== undefined && caption.paths?.[from];
    const sameLeaf = termOf(leafOf(text)) === termOf(leafOf(wanted));
    const parents = (whole: string) => termOf(whole.slice(0, whole.lastIndexOf('|')));
    return sameLeaf && (!path || !isPath(wanted) || parents(path) === parents(wanted));
  });
}
