import type { Problem } from '../protocol/engine';
import { type Caption, joinedText, writtenAs } from './caption';
import type { Format } from './format';
import { qualified } from './language';
import { packedProseOf, withPackedProse } from './packed-prose';
import { termOf } from './term';
import { sentenceTerms } from './text/sentence-terms';
import type { PhotoFields } from './xmp/fields';
import type { PeopleFields } from './xmp/people';

export interface EntryChanges {
  entries: Entry[];
  removed: string[];
}

export const merged = (all: EntryChanges[]): EntryChanges => ({
  entries: all.flatMap(({ entries }) => entries),
  removed: all.flatMap(({ removed }) => removed),
});

/** One of the places where an item's caption lives. */
export interface Origin {
  /** '' for the keywords inside a picture that has no XMP sidecar. */
  path: string;
  kind: Format['kind'] | 'embedded';
  /** The row's name in a table, and otherwise ''. */
  name: string;
  caption: Caption;
  takesKeywords: boolean;
  /** The one that its name ends in: `de` for `photo.de.txt`. */
  language?: string;
  /** Why it could not be read. */
  fault?: string;
}

/** What a document says of a picture that it shows. Unlike an origin, it is only ever read. */
export interface Appearance {
  path: string;
  /** Alt text, `figcaption` and title. */
  sentences: string[];
  /** Of the text around it. They guide suggestions, but are no terms. */
  words: string[];
}

/** A whole caption. Where a file of it names a language, it is also kept apart by language, '' for none. */
export interface Multilingual extends Caption {
  languages?: Record<string, Caption>;
}

/** What is known of an item from its files. Its caption is that of all its origins and documents, merged. */
export interface Entry extends Multilingual {
  file: string;
  origins: Origin[];
  shownIn?: Appearance[];
  /** The distinct words of a document or of a clip's subtitles, as terms: the attribute `text`. */
  text?: string[];
  /** The subtitle files of a clip or sound, which are only ever read, with why one could not be. */
  subtitles?: { path: string; fault?: string }[];
  /** The caption fields inside the picture. */
  embedded?: PhotoFields;
  /** The names in its face regions, which are no part of its caption. */
  people?: string[];
  /** Those inside the picture, which a sidecar may replace. */
  embeddedPeople?: PeopleFields;
  /** The other files of the same shot: RAW files, a Live Photo's clip, a voice memo. */
  companions?: string[];
  /** Width and height, upright. */
  size?: [number, number];
  /** When the picture was last changed, in milliseconds. */
  modified?: number;
  /** The hash of the picture, once its vectors are in the cache. */
  content?: string;
  /** Why the picture cannot be indexed. */
  fault?: string;
  /** Why a caption field inside the item could not be read, where an edit cannot harm that field. */
  unread?: string;
  /** Set while a person has yet to look at it: the terms that we wrote, which are no evidence. */
  unreviewed?: string[];
  /** The folder learned from, if the picture is only evidence. */
  source?: string;
}

export const byFile = (a: { file: string }, b: { file: string }) =>
  a.file < b.file ? -1 : a.file > b.file ? 1 : 0;

export const isSidecarOrigin = ({ kind }: Origin) => kind !== 'table' && kind !== 'embedded';

/** Those of one language, or with none named all. */
export const originsIn = (origins: Origin[], language?: string) =>
  language === undefined ? origins : origins.filter((origin) => (origin.language ?? '') === language);

/** The sidecar that a person would open: the one with keywords, or else the first. */
export function mainSidecar({ origins }: Pick<Entry, 'origins'>, language?: string): Origin | undefined {
  const sidecars = originsIn(origins, language).filter(isSidecarOrigin);
  return sidecars.find(({ caption }) => caption.keywords.length > 0) ?? sidecars[0];
}

type Troubled = Pick<Entry, 'file' | 'fault' | 'unread' | 'origins' | 'subtitles'>;

export function problemsOf({ file, fault, unread, origins, subtitles }: Troubled) {
  const problems: Problem[] = [];
  for (const { path, fault: message } of subtitles ? [...origins, ...subtitles] : origins)
    if (message) problems.push({ file, path: path || file, message });
  if (fault) problems.push({ file, path: file, message: fault });
  if (unread) problems.push({ file, path: file, message: unread });
  return problems;
}

type Usual = Pick<Entry, 'file' | 'origins' | 'size' | 'modified' | 'content'>;

/** An entry with its caption worked out. Those with only the usual fields share one compact shape. */
export function entryFrom({ file, origins, size, modified, content }: Usual, other?: Partial<Entry>): Entry {
  const caption = wholeCaption(origins, other?.shownIn);
  const { keywords, paths, languages } = caption;
  const packed = packedProseOf(caption);
  const entry: Entry = packed
    ? withPackedProse({ file, origins, keywords, size, modified, content }, packed)
    : { file, origins, keywords, sentences: caption.sentences, size, modified, content };
  if (paths) entry.paths = paths;
  if (!packed && caption.written) entry.written = caption.written;
  if (languages) entry.languages = languages;
  return other ? Object.assign(entry, other) : entry;
}

export const shownCaptions = (shownIn: Appearance[] = []): Caption[] =>
  shownIn.map(({ sentences }) => ({ keywords: [], sentences }));

/** An item's caption, from all that its origins and the documents that show it say. */
export function wholeCaption(
  origins: Pick<Origin, 'caption' | 'language'>[],
  shownIn?: Appearance[],
): Multilingual {
  if (origins.length === 1 && !origins[0].language && !shownIn) return origins[0].caption;
  const shown = shownCaptions(shownIn);
  const whole = mergeCaptions(origins.map(({ caption }) => caption).concat(shown));
  if (!origins.some(({ language }) => language)) return whole;
  const parts = [...origins, ...shown.map((caption) => ({ caption, language: '' }))];
  const languages: Record<string, Caption> = {};
  for (const { caption, language = '' } of parts)
    languages[language] = language in languages ? mergeCaptions([languages[language], caption]) : caption;
  return { ...whole, languages };
}

/**
 * A caption's terms, each with the spelling that it has there. A hierarchical keyword is known by its path,
 * and a sentence's words count as terms. Those of a file that names its language are qualified by it.
 */
export function spellingsOf({ keywords, sentences, paths, languages }: Multilingual): Map<string, string> {
  const spellings = new Map<string, string>();
  if (languages) {
    for (const [language, caption] of Object.entries(languages))
      for (const [term, spelling] of spellingsOf(caption)) spellings.set(qualified(term, language), spelling);
    return spellings;
  }
  const named = paths ? keywords.map((keyword, index) => paths[index] ?? keyword) : keywords;
  for (const spelling of sentences.length > 0
    ? [...named, ...sentences.flatMap((sentence) => sentenceTerms(sentence))]
    : named) {
    const term = termOf(spelling);
    if (!spellings.has(term)) spellings.set(term, spelling);
  }
  return spellings;
}

export const captionsByLanguage = (caption: Multilingual): [string, Caption][] =>
  caption.languages ? Object.entries(caption.languages) : [['', caption]];

export function captionIn(caption: Multilingual, language: string): Caption {
  return captionsByLanguage(caption).find(([each]) => each === language)?.[1] ?? mergeCaptions([]);
}

/** A caption with all that is said in one language replaced. */
export function restated(whole: Multilingual, caption: Caption, language: string): Multilingual {
  const others = captionsByLanguage(whole).filter(([other]) => other !== language);
  return wholeCaption([
    { caption, language },
    ...others.map(([language, caption]) => ({ caption, language })),
  ]);
}

/** In order, without what an earlier caption has already. */
export function mergeCaptions(captions: Caption[]): Caption {
  const [first = { keywords: [], sentences: [] }, ...others] = captions;
  if (others.length === 0) return first;
  const keywords = [...first.keywords];
  const paths = keywords.map((_, index) => first.paths?.[index]);
  let { sentences } = first;
  for (const other of others) {
    const known = keywords.map(termOf);
    other.keywords.forEach((keyword, index) => {
      const [term, path] = [termOf(keyword), other.paths?.[index]];
      const same = known.findIndex(
        (each, at) => each === term && (!path || !paths[at] || paths[at] === path),
      );
      if (same >= 0) paths[same] ??= path;
      else paths[keywords.push(keyword) - 1] = path;
    });
    sentences = [...sentences, ...other.sentences.filter((sentence) => !sentences.includes(sentence))];
  }
  return writtenAs({ keywords, sentences, ...(paths.some(Boolean) && { paths }) }, joinedText(captions));
}
