import { isDeepStrictEqual } from 'node:util';
import { reviseCaption } from '../edit/revise';
import type { CaptionEdit } from '../format';
import { termOf } from '../term';
import type { PhotoFields } from './fields';
import {
  isDarktables,
  type Keyword,
  type KeywordPath,
  keywordsOf,
  lastName,
  pathOf,
  SEPARATORS,
  sentencesOf,
} from './keywords';
import { type KeywordField, SENTENCE_FIELDS } from './packet';
import { type RevisedPath, revisePaths } from './revise-paths';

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
    ({ set, front, move, sortAfter }) => front?.length || move || sortAfter !== undefined || set?.keywords,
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
