import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Preset } from '../../src/protocol/engine';
import { type CaptionKind, type LargeItem, layOutLargeSet } from '../large-set';
import { cacheStandIns } from '../stand-in-vectors';

export interface SubjectOptions {
  data: string;
  store: string;
  preset: Preset;
  captions: CaptionKind;
}

/** A large set, and the items and terms that every interface is asked about. */
export type Subject = Awaited<ReturnType<typeof subjectOf>>;

export const NEW_NAME = 'renamed for a benchmark';
/** No caption has it, so adding it changes them all. */
export const TRIGGER = 'ohwx';
export const TURNS = 6;

const sidecarOf = (file: string) => file.replace(/jpg$/, 'txt');

/** The commonest first. */
function countsOf(keywords: string[]): [term: string, count: number][] {
  const counts = new Map<string, number>();
  for (const keyword of keywords) counts.set(keyword, (counts.get(keyword) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** Each item as a record with a set, a category and a number. One in five lacks the category. */
function writeRecords(path: string, items: LargeItem[]): void {
  const lines = items.map(({ file, keywords: [first, ...tags], captioned }) =>
    JSON.stringify({ id: file, tags, subject: captioned ? first : undefined, letters: tags.join('').length }),
  );
  writeFileSync(path, lines.join('\n'));
}

export async function subjectOf(
  { data, store, preset, captions }: SubjectOptions,
  count: number,
  scratch: string,
) {
  const { folder, items } = await layOutLargeSet(data, count, captions);
  if (preset === 'default') await cacheStandIns(data, { folder, items }, store);
  const captioned = items.filter((item) => item.captioned);
  const leading = countsOf(captioned.map(({ keywords }) => keywords[0])).map(([term]) => term);
  const [rare] = countsOf(captioned.flatMap(({ keywords }) => keywords)).filter(
    ([term, uses]) => uses <= Math.max(2, count / 1000) && /^[a-z]+$/.test(term),
  )[0];
  const records = join(scratch, `records-${count}.jsonl`);
  writeRecords(records, items);
  return {
    count,
    folder,
    store,
    preset,
    /** Prose has none, so the features that need one are left out. */
    hasKeywords: captions !== 'prose',
    scratch,
    records,
    /** Common terms, one for each turn. */
    terms: leading.slice(0, TURNS),
    /** Uncaptioned items, one for each turn. */
    files: items.flatMap((item) => (item.captioned ? [] : item.file)).slice(0, TURNS),
    /** A caption that starts with the first of `terms`. */
    sidecar: sidecarOf(captioned.filter(({ keywords }) => keywords[0] === leading[0])[0].file),
    /** The term that is renamed, which one item in a thousand has. */
    rare,
    rareSidecars: captioned.flatMap(({ file, keywords }) => (keywords.includes(rare) ? sidecarOf(file) : [])),
  };
}

/** Returns a function that puts back whatever an undo has failed to. */
export function guardSidecars({ folder, sidecar, rareSidecars }: Subject): () => void {
  const saved = [sidecar, ...rareSidecars]
    .map((name) => join(folder, name))
    .map((path) => [path, readFileSync(path, 'utf8')]);
  return () => {
    const changed = saved.filter(([path, text]) => readFileSync(path, 'utf8') !== text);
    for (const [path, text] of changed) writeFileSync(path, text);
    if (changed.length > 0) console.log(`Put back ${changed.length} captions that were left changed.`);
  };
}
