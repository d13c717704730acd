/** Works out what edits do to a photo's keyword paths, and to the fields that hold them. */

import { isDeepStrictEqual } from 'node:util';
import type { Caption } from '../caption';
import { changes, reviseCaption } from '../edit/revise';
import type { CaptionEdit } from '../format';
import { termOf } from '../term';
import type { PhotoFields } from './fields';
import {
  captionOfPaths,
  isDarktables,
  type Keyword,
  type KeywordPath,
  keyOf,
  keywordsOf,
  lastName,
  pathOf,
  SEPARATORS,
  sentencesOf,
} from './keywords';
import { type KeywordField, SENTENCE_FIELDS } from './packet';

interface RevisedPath {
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
  const { rename, replace, spaces, canonical, lists } = edit;
  const naming = (rename || replace || spaces || canonical) && { rename, replace, spaces, canonical, lists };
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

function revisePaths(paths: KeywordPath[], edits: CaptionEdit[]): RevisedPath[] {
  const old: RevisedPath[] = paths.map((path, from) => ({ path, from }));
  return edits.reduce(reviseOnce, old);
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

function spell(path: KeywordPath, field: KeywordField): string {
  return field === 'subject' ? lastName(path) : path.join(SEPARATORS[field]);
}

/** Lightroom copies a path's parents into the flat keywords, and only there. */
function isParentCopy([name = '', ...below]: KeywordPath, all: RevisedPath[]): boolean {
  return below.length === 0 && all.some(({ path }) => path.slice(0, -1).includes(name));
}

/**
 * A field's values after the change. Each stays in its place, as do those that belong to no keyword, which are
 * darktable's. New and changed keywords that the field lacks come last.
 */
function valuesOf(field: KeywordField, values: string[], old: Keyword[], revised: RevisedPath[]): string[] {
  const owned = new Set(old.flatMap(({ places }) => places[field]));
  const slots = values.map((value, index) => (owned.has(index) ? undefined : value));
  const changed: [value: string, index: number | undefined][] = [];
  for (const { path, from } of revised) {
    const before = from === undefined ? undefined : old[from];
    const places = before?.places[field] ?? [];
    if (isDeepStrictEqual(path, before?.path)) {
      for (const index of places) slots[index] = values[index];
    } else if (field === 'subject' || !before || places.length > 0 || !isParentCopy(path, revised)) {
      const wasPath = places.some((index) => pathOf(values[index] ?? '').length > 1);
      changed.push([field === 'subject' && wasPath ? path.join('|') : spell(path, field), places[0]]);
    }
  }
  const present = new Set(slots.flatMap((value) => (value === undefined ? [] : termOf(value))));
  for (const [value, index] of changed) {
    const isRespelled = index !== undefined && termOf(value) === termOf(values[index] ?? '');
    if (present.has(termOf(value)) && !(isRespelled && slots[index] === undefined)) continue;
    present.add(termOf(value));
    slots[index !== undefined && slots[index] === undefined ? index : slots.length] = value;
  }
  return slots.filter((value) => value !== undefined);
}

/** The flat keywords give the order, so they must then name every keyword. darktable's own come last. */
function inOrder(subject: string[], paths: KeywordPath[]): string[] {
  const rest = [...subject];
  const terms = subject.map((value) => termOf(lastName(pathOf(value))));
  const named = new Set<string>();
  const ordered = paths.flatMap((path) => {
    const term = termOf(lastName(path));
    const index = terms.indexOf(term);
    const isNamed = named.has(term);
    named.add(term);
    if (index < 0) return isNamed ? [] : lastName(path);
    terms.splice(index, 1);
    return rest.splice(index, 1);
  });
  return [...ordered, ...rest];
}

/** darktable and digiKam ignore flat keywords beside a hierarchy, so a new one starts with them all. */
export function newHierarchy(paths: KeywordPath[]): string[] {
  const inPaths = new Set(
    paths
      .filter((path) => path.length > 1)
      .flat()
      .map(termOf),
  );
  const kept = paths.filter((path) => path.length > 1 || !inPaths.has(termOf(lastName(path))));
  return [...new Set(kept.map((path) => spell(path, 'hierarchical')))];
}

/** Every keyword field that the photo has or needs, or none if no keyword changes. */
function keywordFields(fields: PhotoFields, edits: CaptionEdit[]): PhotoFields {
  const old = keywordsOf(fields);
  const oldPaths = old.map(({ path }) => path);
  const revised = revisePaths(oldPaths, edits);
  const paths = revised.map(({ path }) => path);
  if (isDeepStrictEqual(paths, oldPaths)) return {};
  if (paths.some(isDarktables)) throw new Error('Keywords under "darktable|" are kept for darktable itself.');

  const { subject = [], hierarchical, tagsList } = fields;
  const flat = valuesOf('subject', subject, old, revised);
  const setsOrder = edits.some(
    ({ set, front, move, sortAfter, sortBy }) =>
      front?.length || move || sortBy || sortAfter !== undefined || set?.keywords,
  );
  const result: PhotoFields = { subject: setsOrder || !fields.subject ? inOrder(flat, paths) : flat };
  if (hierarchical) result.hierarchical = valuesOf('hierarchical', hierarchical, old, revised);
  else if (paths.some((path) => path.length > 1)) result.hierarchical = newHierarchy(paths);
  if (tagsList) result.tagsList = valuesOf('tagsList', tagsList, old, revised);
  return result;
}

function sentenceFields(fields: PhotoFields, edits: CaptionEdit[]): PhotoFields {
  const old = sentencesOf(fields);
  const { sentences } = reviseCaption({ keywords: [], sentences: old }, edits);
  // A field holds one text, so a new sentence joins the one before it, or else the description.
  const texts = new Map<number, string>();
  let place = old.indexOf(fields.description ?? '');
  for (const { text, from } of sentences) {
    place = from ?? place;
    texts.set(place, texts.has(place) ? `${texts.get(place)} ${text}` : text);
  }
  const result: PhotoFields = {};
  for (const field of SENTENCE_FIELDS) {
    const index = old.indexOf(fields[field] ?? '');
    const text = texts.get(index) ?? '';
    if (index >= 0 ? text !== fields[field] : text && field === 'description') result[field] = text;
  }
  return result;
}

/** The fields to write for some edits: none if they change nothing. */
export function reviseFields(fields: PhotoFields, edits: CaptionEdit[]): PhotoFields {
  return { ...keywordFields(fields, edits), ...sentenceFields(fields, edits) };
}

/**
 * Immich reads no flat keywords, and prefers the picture's EXIF description to a sidecar's `description`.
 * This gives the fields that are about to be written the copies that it does read.
 */
export function addForImmich(fields: PhotoFields, own: PhotoFields): void {
  if (fields.subject && !fields.tagsList)
    fields.hierarchical ??= newHierarchy(keywordsOf(fields).map(({ path }) => path));
  if (
    fields.description !== undefined &&
    sentencesOf({ imageDescription: own.imageDescription }).length === 0
  )
    fields.imageDescription = fields.description;
}

export function fieldsOfPaths(paths: KeywordPath[]): PhotoFields {
  const subject = paths.map(lastName);
  return paths.some((path) => path.length > 1) ? { subject, hierarchical: newHierarchy(paths) } : { subject };
}
