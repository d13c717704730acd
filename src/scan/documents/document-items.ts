/** Decides which documents are items, and reads their tags and words. */

import { posix } from 'node:path';
import { MAX_DOCUMENT_SIZE } from '../../captions/documents/kinds';
import type { Entry, Origin } from '../../captions/entry';
import { frontMatterOf } from '../../captions/front-matter/index';
import { matterOf } from '../../captions/front-matter/syntax';
import { groupBy } from '../../captions/grouping';
import { type Caption, isCaptionName, parseCaption } from '../../captions/index';
import { byLanguage, qualified, splitLanguage } from '../../captions/language';
import { textWords } from '../../captions/text/sentence-terms';
import { proseOf } from '../../features/text/prose';
import { DOCUMENT_EXTENSIONS } from '../../protocol/file-kinds';
import { type ReadOptions, reasonOf, stampOf, statFile, textIn } from '../files';
import { parentOf } from '../folder-tree';
import type { ItemFiles } from '../item-files';
import { extensionOf, stemOf } from '../pairing/file-names';

/** What data sets keep beside their captions. A picture could have any of these names, so they still pair. */
export const DATA_SET_FILE =
  /^_?(?:class(?:es|[-_ ]?names)?|label(?:s|map)?|names|train|val(?:id)?|trainval|test|(?:\w+[-_ ])?(?:tags|prompts?|keywords|notes|list)|vocab\w*|todo|info|sources?|urls|log|requirements|version|config|metadata|captions|licen[cs]es?|credits)$/;

const isReadme = (path: string) => /(?:^|\/)read[-_ ]?me(?:[-_.][^/]*)?$/i.test(path);
const PROJECT_FILE = /^(?:licen[cs]e|copying|CONTRIBUTING|CODE[-_]OF[-_]CONDUCT|SECURITY|Licen[cs]e)$/;

const languageOfDocument = (path: string) => splitLanguage(stemOf(path)).language;
const stemWithoutLanguage = (path: string) => splitLanguage(stemOf(path)).stem;

export const isPlainText = (path: string) => extensionOf(path) === '.txt';

/** A README or a data set's list describes the files around it, so it never makes a folder one of documents. */
const isAboutFolder = (path: string) =>
  isReadme(path) || DATA_SET_FILE.test(stemWithoutLanguage(posix.basename(path)).toLowerCase());

/** False for a licence, a change log and the like, and for the README of the whole folder. */
function mayBeItem(path: string): boolean {
  if (!DOCUMENT_EXTENSIONS.has(extensionOf(path))) return false;
  if (isReadme(path)) return path.includes('/');
  const stem = stemWithoutLanguage(posix.basename(path));
  return isCaptionName(`${stem}.txt`) && !PROJECT_FILE.test(stem);
}

/** The files of each document, one for each language. The first gives the item its name. */
function translationsIn(paths: string[]): string[][] {
  const groups = groupBy(
    paths.filter(mayBeItem).sort(),
    (path) => stemWithoutLanguage(path) + extensionOf(path),
  );
  return [...groups.values()].map((group) =>
    group.sort((a, b) => byLanguage(languageOfDocument(a), languageOfDocument(b))),
  );
}

interface DocumentTraits {
  hasMatter: boolean;
  /** It has the field, even an empty one, so that taking out its last tag changes nothing else. */
  hasTags: boolean;
  /** A `.txt` that is a list of keywords or has no word: more likely a sidecar or label whose picture is gone. */
  isLeftOver: boolean;
}

const MOST_SIDECAR_CHARACTERS = 2000;
const MOST_WORDS_A_KEYWORD = 3;

function isLeftOver(path: string, text: string): boolean {
  if (!isPlainText(path)) return false;
  if (!/\p{L}{2}|\p{sc=Han}/u.test(text)) return true;
  if (text.length > MOST_SIDECAR_CHARACTERS || languageOfDocument(path) || /\n\s*\S/.test(text)) return false;
  const { keywords = [], sentences = [] } = parseCaption(text) ?? {};
  const words = keywords.join(' ').split(' ').length;
  return sentences.length === 0 && words <= MOST_WORDS_A_KEYWORD * keywords.length;
}

function readTraits(options: ReadOptions, paths: string[]): DocumentTraits {
  const traits = { hasMatter: false, hasTags: false, isLeftOver: false };
  for (const path of paths) {
    try {
      const text = textIn(options, path, MAX_DOCUMENT_SIZE);
      traits.hasMatter ||= matterOf(text) !== undefined;
      traits.isLeftOver = paths.length === 1 && isLeftOver(path, text);
      traits.hasTags ||= frontMatterOf(text).field !== undefined;
    } catch {
      // The fault is named if it becomes an item.
    }
  }
  return traits;
}

/** A document's tags and words, from its file in each language. */
function readDocumentFiles(options: ReadOptions, paths: string[]): ItemFiles {
  const [file] = paths;
  const own: ItemFiles = { file, origins: [] };
  const words: string[][] = [];
  try {
    const stats = statFile(`${options.folder}/${file}`, MAX_DOCUMENT_SIZE);
    Object.assign(own, { stamp: stampOf(stats), modified: stats.mtimeMs });
  } catch (error) {
    own.fault = reasonOf(error);
  }
  for (const path of paths) {
    const language = languageOfDocument(path);
    const caption: Caption = { keywords: [], sentences: [] };
    const origin: Origin = { path, kind: 'document', name: '', caption, takesKeywords: true };
    if (language) origin.language = language;
    try {
      const text = textIn(options, path, MAX_DOCUMENT_SIZE);
      words.push(textWords(proseOf(text)).map((word) => qualified(word, language)));
      origin.caption = frontMatterOf(text).caption;
    } catch (error) {
      if (path !== file || !own.fault) origin.fault = reasonOf(error);
    }
    own.origins.push(origin);
  }
  return { ...own, text: [...new Set(words.flat())] };
}

interface DocumentCandidate {
  paths: string[];
  traits?: DocumentTraits;
}

/** How many documents it takes to outweigh a picture: a stray one, and one that is captioned or shown. */
const STRAY = 3;
const IN_USE = 10;
/** One tagged file among pictures is a note about them. */
const FEWEST_POSTS = 2;

/**
 * Which of a folder's Markdown and text files are items: all where they far outnumber its media, and otherwise
 * only a blog's posts. That depends on nothing but the files as they are now.
 */
export class DocumentItems {
  readonly own = new Map<string, ItemFiles>();
  /** Whether the folder is one of documents. */
  areMajority = false;
  private readonly families = new Map<string, DocumentCandidate[]>();
  private readonly changed = new Set<string>();
  private counted?: { named: number; real?: number };

  constructor(private readonly options: ReadOptions) {}

  /** Takes in those files of a family that are no media file's, and are neither tables nor tag lists. */
  take(family: string, paths: string[]): void {
    const now = translationsIn(paths).map((group) => ({ paths: group }));
    for (const { paths } of [...(this.families.get(family) ?? []), ...now]) {
      this.changed.add(paths[0]);
      this.counted = undefined;
    }
    if (now.length > 0) this.families.set(family, now);
    else this.families.delete(family);
  }

  /** Returns the documents that have become items, may have changed, or are items no more. */
  choose(media: Iterable<Entry>): string[] {
    const areMajority = this.outweigh(media);
    if (areMajority === this.areMajority && this.changed.size === 0) return [];
    this.areMajority = areMajority;
    const chosen = areMajority ? this.all().filter((each) => !this.traits(each).isLeftOver) : this.posts();
    const files = new Set(chosen.map(({ paths }) => paths[0]));
    const gone = [...this.own.keys()].filter((file) => !files.has(file));
    const fresh = chosen.filter(({ paths: [file] }) => this.changed.has(file) || !this.own.has(file));
    for (const file of gone) this.own.delete(file);
    for (const { paths } of fresh) this.own.set(paths[0], readDocumentFiles(this.options, paths));
    this.changed.clear();
    return [...gone, ...fresh.map(({ paths }) => paths[0])];
  }

  /** Names are counted first, so that a data set's labels are never read. */
  private outweigh(media: Iterable<Entry>): boolean {
    const counting = () => this.all().filter(({ paths }) => !isAboutFolder(paths[0]));
    this.counted ??= { named: counting().length };
    let [weight, captioned] = [0, 0];
    for (const { origins, shownIn } of media) {
      const hasCaptionFile = origins.some(({ path }) => path !== '');
      weight += hasCaptionFile || shownIn ? IN_USE : STRAY;
      if (weight > this.counted.named || (hasCaptionFile && ++captioned > 1)) return false;
    }
    if (weight === 0) return true;
    this.counted.real ??= counting().filter((each) => !this.traits(each).isLeftOver).length;
    return this.counted.real >= weight;
  }

  /** Where Markdown files have tags: those, the others in their directories, and any with front matter. */
  private posts(): DocumentCandidate[] {
    const markdown = this.all().filter(({ paths }) => !isPlainText(paths[0]));
    const tagged = markdown.filter((each) => !isAboutFolder(each.paths[0]) && this.traits(each).hasTags);
    if (tagged.length < FEWEST_POSTS) return [];
    const directories = new Set(tagged.map(({ paths }) => parentOf(paths[0])));
    return markdown.filter((each) => {
      const [file] = each.paths;
      const isBeside = directories.has(parentOf(file));
      if (isAboutFolder(file)) return isBeside && !isReadme(file) && this.traits(each).hasTags;
      return isBeside || this.traits(each).hasMatter;
    });
  }

  private all(): DocumentCandidate[] {
    return [...this.families.values()].flat();
  }

  private traits(candidate: DocumentCandidate): DocumentTraits {
    candidate.traits ??= readTraits(this.options, candidate.paths);
    return candidate.traits;
  }
}
