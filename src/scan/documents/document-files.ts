import { MAX_DOCUMENT_SIZE } from '../../captions/documents/kinds';
import type { Origin } from '../../captions/entry';
import { frontMatterOf } from '../../captions/front-matter/index';
import { matterOf } from '../../captions/front-matter/matter';
import { type Caption, parseCaption } from '../../captions/index';
import { qualified } from '../../captions/language';
import { proseOf } from '../../features/text/prose';
import { readText, reasonOf, stampOf, statFile } from '../files';
import type { ItemFiles } from '../item-files';
import { textWords } from '../text-words';
import { isPlainText, languageOfDocument } from './document-names';

interface DocumentOptions {
  folder: string;
  encoding?: string;
}

/** What tells whether a document is an item. */
export interface DocumentTraits {
  hasMatter: boolean;
  /** It has the field, even an empty one, so that taking out its last tag changes nothing else. */
  hasTags: boolean;
  /** A `.txt` that is a list of keywords or has no word: more likely a sidecar or label whose picture is gone. */
  isLeftOver: boolean;
}

const MOST_SIDECAR_CHARACTERS = 2000;
const MOST_WORDS_A_KEYWORD = 3;

const textAt = ({ folder, encoding }: DocumentOptions, path: string) =>
  readText(`${folder}/${path}`, MAX_DOCUMENT_SIZE, encoding);

function isLeftOver(path: string, text: string): boolean {
  if (!isPlainText(path)) return false;
  if (!/\p{L}{2}|\p{sc=Han}/u.test(text)) return true;
  if (text.length > MOST_SIDECAR_CHARACTERS || languageOfDocument(path) || /\n\s*\S/.test(text)) return false;
  const { keywords = [], sentences = [] } = parseCaption(text) ?? {};
  const words = keywords.join(' ').split(' ').length;
  return sentences.length === 0 && words <= MOST_WORDS_A_KEYWORD * keywords.length;
}

export function readTraits(options: DocumentOptions, paths: string[]): DocumentTraits {
  const traits = { hasMatter: false, hasTags: false, isLeftOver: false };
  for (const path of paths) {
    try {
      const text = textAt(options, path);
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
export function readDocumentFiles(options: DocumentOptions, paths: string[]): ItemFiles {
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
      const text = textAt(options, path);
      words.push(textWords(proseOf(text)).map((word) => qualified(word, language)));
      origin.caption = frontMatterOf(text).caption;
    } catch (error) {
      if (path !== file || !own.fault) origin.fault = reasonOf(error);
    }
    own.origins.push(origin);
  }
  return { ...own, text: [...new Set(words.flat())] };
}
