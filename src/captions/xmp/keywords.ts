import type { Caption } from '../caption';
import { termOf } from '../term';
import { isCameraDescription, type PhotoFields } from './fields';
import { type KeywordField, SENTENCE_FIELDS } from './packet';

/** The names from the top of a hierarchy down to the keyword. A flat keyword has one. */
export type KeywordPath = string[];

/** One keyword, with its spelling in each field that has it. */
export interface Keyword {
  path: KeywordPath;
  /** The index of each of its values. A flat value is shared by all paths that end in it. */
  places: Record<KeywordField, number[]>;
}

export const SEPARATORS = { subject: '|', hierarchical: '|', tagsList: '/' };

/** With an empty name, as in `:|`, the separator is only a character. */
export function pathOf(text: string, separator = '|'): KeywordPath {
  const names = text.split(separator).map((name) => name.trim());
  return names.includes('') ? [text.trim()] : names;
}

export const lastName = (path: KeywordPath) => path.at(-1) ?? '';
export const keyOf = (path: KeywordPath) => path.map(termOf).join('|');
export const isDarktables = (path: KeywordPath) => path.length > 1 && path[0] === 'darktable';

function hierarchyOf({ subject = [], hierarchical = [], tagsList = [] }: PhotoFields): Keyword[] {
  const keywords = new Map<string, Keyword>();
  const note = (path: KeywordPath, field: KeywordField, index: number) => {
    const key = keyOf(path);
    const keyword = keywords.get(key) ?? { path, places: { subject: [], hierarchical: [], tagsList: [] } };
    keywords.set(key, keyword);
    keyword.places[field].push(index);
  };
  for (const [index, value] of hierarchical.entries()) note(pathOf(value), 'hierarchical', index);
  if (tagsList.length > 0) {
    // Only the other fields tell whether the slash in "AC/DC" parts two names.
    const known = new Map(
      [...subject, ...hierarchical].map((value) => [pathOf(value).join('/'), pathOf(value)]),
    );
    for (const [index, value] of tagsList.entries())
      note(known.get(value) ?? pathOf(value, SEPARATORS.tagsList), 'tagsList', index);
  }
  return [...keywords.values()];
}

/** The flat keywords, then the hierarchical ones that they lack. */
export function keywordsOf(fields: PhotoFields): Keyword[] {
  const flat = (fields.subject ?? []).map((value) => pathOf(value));
  const all = hierarchyOf(fields);
  const hierarchy = all.filter(({ path }) => !isDarktables(path));
  // darktable copies each name of its own paths into the flat keywords.
  const copies = new Set([...flat, ...all.map(({ path }) => path)].filter(isDarktables).flat().map(termOf));
  const byName = new Map<string, Keyword[]>();
  for (const keyword of hierarchy) {
    for (const name of keyword.path) copies.delete(termOf(name));
    for (const key of new Set([termOf(lastName(keyword.path)), keyOf(keyword.path)]))
      byName.set(key, [...(byName.get(key) ?? []), keyword]);
  }

  const keywords = new Set<Keyword>();
  for (const [index, path] of flat.entries()) {
    const key = keyOf(path);
    if (isDarktables(path) || copies.has(key)) continue;
    const [first, ...others] = byName.get(key)?.filter((keyword) => !keywords.has(keyword)) ?? [];
    const keyword = first ?? { path, places: { subject: [], hierarchical: [], tagsList: [] } };
    keyword.path = keyword.path.with(-1, lastName(path));
    keyword.places.subject = [index];
    for (const other of others) other.places.subject = [index];
    keywords.add(keyword);
  }
  return [...new Set([...keywords, ...hierarchy])];
}

export function sentencesOf(fields: PhotoFields): string[] {
  const texts = SENTENCE_FIELDS.flatMap((field) => fields[field] || []);
  return [...new Set(texts)].filter((text) => !isCameraDescription(text));
}

export function captionOfPaths(paths: KeywordPath[], sentences: string[]): Caption {
  const caption: Caption = { keywords: paths.map(lastName), sentences };
  if (paths.some((path) => path.length > 1))
    caption.paths = paths.map((path) => (path.length > 1 ? path.join('|') : undefined));
  return caption;
}

export function captionOfFields(fields: PhotoFields): Caption {
  const paths = keywordsOf(fields).map(({ path }) => path);
  return captionOfPaths(paths, sentencesOf(fields));
}
