import { groupBy } from '../../captions/grouping';
import { isCaptionName } from '../../captions/index';
import { byLanguage, splitLanguage } from '../../captions/language';
import { DOCUMENT_EXTENSIONS } from '../../protocol/file-kinds';
import { extensionOf, stemOf } from '../pairing/file-names';

/** What data sets keep beside their captions. A picture could have any of these names, so they still pair. */
export const DATA_SET_FILE =
  /^_?(?:class(?:es|[-_ ]?names)?|label(?:s|map)?|names|train|val(?:id)?|trainval|test|(?:\w+[-_ ])?(?:tags|prompts?|keywords|notes|list)|vocab\w*|todo|info|sources?|urls|log|requirements|version|config|metadata|captions|licen[cs]es?|credits)$/;

export const isReadme = (path: string) => /(?:^|\/)read[-_ ]?me(?:[-_.][^/]*)?$/i.test(path);
const PROJECT_FILE = /^(?:licen[cs]e|copying|CONTRIBUTING|CODE[-_]OF[-_]CONDUCT|SECURITY|Licen[cs]e)$/;

const nameOf = (path: string) => path.slice(path.lastIndexOf('/') + 1);
export const languageOfDocument = (path: string) => splitLanguage(stemOf(path)).language;
const stemWithoutLanguage = (path: string) => splitLanguage(stemOf(path)).stem;

export const isPlainText = (path: string) => extensionOf(path) === '.txt';

/** A README or a data set's list describes the files around it, so it never makes a folder one of documents. */
export const isAboutFolder = (path: string) =>
  isReadme(path) || DATA_SET_FILE.test(stemWithoutLanguage(nameOf(path)).toLowerCase());

/** False for a licence, a change log and the like, and for the README of the whole folder. */
function mayBeItem(path: string): boolean {
  if (!DOCUMENT_EXTENSIONS.has(extensionOf(path))) return false;
  if (isReadme(path)) return path.includes('/');
  const stem = stemWithoutLanguage(nameOf(path));
  return isCaptionName(`${stem}.txt`) && !PROJECT_FILE.test(stem);
}

/** The files of each document, one for each language. The first gives the item its name. */
export function translationsIn(paths: string[]): string[][] {
  const groups = groupBy(
    paths.filter(mayBeItem).sort(),
    (path) => stemWithoutLanguage(path) + extensionOf(path),
  );
  return [...groups.values()].map((group) =>
    group.sort((a, b) => byLanguage(languageOfDocument(a), languageOfDocument(b))),
  );
}
