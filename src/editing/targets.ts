/** Decides which of an item's caption files take new keywords, new sentences, or a portion of a whole new caption. */

import { isDeepStrictEqual } from 'node:util';
import { distribute } from '../captions/edit/distribute';
import type { Entry, Origin } from '../captions/entry';
import type { WantedCaption } from '../captions/format';
import { type Caption, changes, reviseCaption, termOf } from '../captions/index';
import type { Problem } from '../protocol/engine';
import { isRaw, stemOf } from '../scan/pairing/file-names';
import { type ItemEdit, isPath, type OrderedEdit, withoutParents } from './item-edits';

const PREFERENCE: Origin['kind'][] = ['text', 'table', 'xmp', 'json', 'document'];

/** The origins that take an item's new keywords: one for the picture and one for its RAW twin, with their copies. */
export function keywordTargets(origins: Origin[]): Origin[] {
  if (origins.length === 1 && origins[0].takesKeywords) return [...origins];
  const parts = [origins.filter((origin) => !isRawSidecar(origin)), origins.filter(isRawSidecar)];
  const targets = parts.flatMap((part) => firstChoiceOf(part) ?? []);
  return withCopies(targets, origins);
}

function firstChoiceOf(origins: Origin[]): Origin | undefined {
  const able = origins.filter(({ kind, takesKeywords }) => takesKeywords && kind !== 'embedded');
  return (
    able.find(hasKeywords) ??
    origins.find((origin) => origin.kind === 'embedded' && hasKeywords(origin)) ??
    able.sort((a, b) => PREFERENCE.indexOf(a.kind) - PREFERENCE.indexOf(b.kind))[0]
  );
}

export const isTrainerFile = ({ kind, takesKeywords }: Origin) =>
  takesKeywords && (kind === 'text' || kind === 'table');

/** A trainer reads just one text file or table, so a trigger word has to go into each of them. */
export const trainerFilesOf = (origins: Origin[]) => withCopies(origins.filter(isTrainerFile), origins);

/** New sentences go where the item's others are, or else with its keywords. */
function sentenceTargets(origins: Origin[]): Origin[] {
  const target = origins.find(
    ({ kind, caption, takesKeywords }) =>
      caption.sentences.length > 0 && (takesKeywords || kind === 'embedded'),
  );
  return target ? withCopies([target], origins) : keywordTargets(origins);
}

const hasKeywords = ({ caption }: Origin) => caption.keywords.length > 0;

const isRawSidecar = ({ path }: Origin) => isRaw(stemOf(path));

function withCopies(targets: Origin[], origins: Origin[]): Origin[] {
  const copies = origins.filter(
    (other) => other.takesKeywords && targets.some((target) => areCopies(target, other)),
  );
  return [...new Set([...targets, ...copies])];
}

/**
 * Each photo program reads just one of an item's XMP sidecars, and darktable one for each version.
 * img2dataset writes one caption to both `a.txt` and `a.json`.
 */
function areCopies(a: Origin, b: Origin): boolean {
  if (a.kind === 'xmp' && b.kind === 'xmp') return true;
  return (
    ((a.kind === 'text' && b.kind === 'json') || (a.kind === 'json' && b.kind === 'text')) &&
    isDeepStrictEqual([a.caption.keywords, a.caption.sentences], [b.caption.keywords, b.caption.sentences])
  );
}

/** Whether a caption has a keyword, or a path, after some edits. */
export function willHave(caption: Caption, edits: OrderedEdit[], wanted: string): boolean {
  return reviseCaption(caption, edits).keywords.some(({ text, from }) => {
    const path = isPath(text) ? text : from !== undefined && caption.paths?.[from];
    const sameLeaf = termOf(withoutParents(text)) === termOf(withoutParents(wanted));
    const parents = (whole: string) => termOf(whole.slice(0, whole.lastIndexOf('|')));
    return sameLeaf && (!path || !isPath(wanted) || parents(path) === parents(wanted));
  });
}

/** Each origin's portion of a whole new caption. What no origin can take is filed under `undefined`. */
export function splitAmong(origins: Origin[], wanted: WantedCaption): Map<Origin | undefined, WantedCaption> {
  const parts = [...origins.map(({ caption }) => caption), { keywords: [], sentences: [] }];
  const portions = distribute(parts, wanted, (kind) => {
    const targets = kind === 'keywords' ? keywordTargets(origins) : sentenceTargets(origins);
    return targets.length > 0 ? targets.map((target) => origins.indexOf(target)) : [origins.length];
  });
  return new Map(portions.map((portion, part) => [origins[part], portion]));
}

export const isEmpty = ({ keywords = [], sentences = [] }: WantedCaption = {}) =>
  keywords.length + sentences.length === 0;

/** A `set` without the sentences that only documents have. No batch writes to those, or copies them to a sidecar. */
export function withoutShown(
  set: WantedCaption | undefined,
  { shownIn }: Entry,
  origins: Origin[],
): WantedCaption | undefined {
  if (!set?.sentences || !shownIn) return set;
  const isOnlyShown = (sentence: string) =>
    shownIn.some(({ sentences }) => sentences.includes(sentence)) &&
    !origins.some(({ caption }) => caption.sentences.includes(sentence));
  return { ...set, sentences: set.sentences.filter((sentence) => !isOnlyShown(sentence)) };
}

/** The documents whose sentences some edits would change. */
export function shownRefusals({ file, shownIn = [] }: Entry, edits: ItemEdit[]): Problem[] {
  const isChanged = (sentence: string) =>
    edits.some(
      ({ set, flat }) =>
        set?.sentences?.includes(sentence) === false ||
        changes({ keywords: [], sentences: [sentence] }, [flat.withoutAdd]),
    );
  const paths = shownIn.filter(({ sentences }) => sentences.some(isChanged)).map(({ path }) => path);
  return [...new Set(paths)].map((path) => ({
    file,
    path,
    message: `Its alt text or caption is in ${path}, and edits never change a document. Change it there.`,
  }));
}
