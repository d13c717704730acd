/** How a collection uses its keywords, which tells whether it keeps to the tag lists, and which words are its own. */
import { captionsByLanguage, type Entry } from '../../captions/entry';
import { memoised } from '../../captions/grouping';
import { termOf } from '../../captions/index';
import { languageOfTerm, qualified, withoutLanguage } from '../../captions/language';
import { isNoTag } from '../../captions/tag-lists/unlisted';
import type { Collection } from '../../collection/collection';
import { parentOf } from '../../scan/folder-tree';
import { derived, tallied } from '../derived';
import type { QueryContext } from '../query-context';

/** The share of a collection's keywords that a list must know. A bare list of words may be meant only as a start. */
const KNOWN_SHARE = { vocabulary: 0.5, words: 0.75 };
/** So few strangers drown nobody, whatever their share. */
const FEW_UNKNOWN = 10;
/** A trigger word nearly always comes first, or is in most captions of its directory. */
const LEADING_SHARE = 0.8;
const DIRECTORY_SHARE = 2 / 3;
const FEWEST_USES = { leading: 2, anywhere: 4 };

interface KeywordUse {
  captions: number;
  leads: number;
  byDirectory: Map<string, number>;
}

function add(counts: Map<string, number>, key: string, change: number): void {
  const count = (counts.get(key) ?? 0) + change;
  if (count > 0) counts.set(key, count);
  else counts.delete(key);
}

const tallyOf = tallied(
  () => ({ terms: new Map<string, KeywordUse>(), directories: new Map<string, number>() }),
  ({ terms, directories }, entry: Entry, change) => {
    if (entry.source || entry.keywords.length === 0) return;
    const directory = parentOf(entry.file);
    add(directories, directory, change);
    for (const [language, { keywords }] of captionsByLanguage(entry)) {
      for (const [place, key] of [...new Set(keywords.map(termOf))].entries()) {
        const term = qualified(key, language);
        const use = terms.get(term) ?? { captions: 0, leads: 0, byDirectory: new Map() };
        use.captions += change;
        if (place === 0) use.leads += change;
        add(use.byDirectory, directory, change);
        if (use.captions > 0) terms.set(term, use);
        else terms.delete(term);
      }
    }
  },
);

export const captionsWith = (collection: Collection, term: string) =>
  tallyOf(collection).terms.get(term)?.captions ?? 0;

/** `isSure` asks for more evidence, as for a word that also looks like a slip. */
export function isTrigger(collection: Collection, term: string, file: string, isSure: boolean): boolean {
  const { terms, directories } = tallyOf(collection);
  const use = terms.get(term);
  const directory = parentOf(file);
  // kohya's `10_ohwx woman` names its trigger word.
  const [, named] = /(?:^|\/)\d+_([^/]+)$/.exec(directory) ?? [];
  if (named && ` ${termOf(named)} `.includes(` ${withoutLanguage(term)} `)) return true;
  if (!use) return false;
  const here = use.byDirectory.get(directory) ?? 0;
  const leads = use.leads >= FEWEST_USES.leading && use.leads >= LEADING_SHARE * use.captions;
  const pervades =
    here >= FEWEST_USES.anywhere && here >= DIRECTORY_SHARE * (directories.get(directory) ?? 0);
  return isSure ? leads && pervades : leads || pervades;
}

const isVocabulary = derived(({ tags }: QueryContext['wordList']) =>
  tags.some(
    ({ count, category, aliases, implies }) =>
      count !== undefined || category || implies || aliases.length > 0,
  ),
);

/** By language, whether the captions are meant to keep to the lists. */
export const isInForce = derived(
  (collection: Collection, wordList: QueryContext['wordList']) =>
    memoised((language: string) => {
      const { rules, tags } = wordList;
      if (tags.length === 0) return false;
      let [known, all, unknown] = [0, 0, 0];
      for (const [term, { captions, leads }] of tallyOf(collection).terms) {
        if (languageOfTerm(term) !== language) continue;
        const keyword = withoutLanguage(term);
        if (rules.knows(keyword)) known += captions;
        else if (isNoTag(keyword, rules) || (captions > 1 && leads === captions)) continue;
        else unknown++;
        all += captions;
      }
      if (!isVocabulary(wordList)) return known > 0 && known >= KNOWN_SHARE.words * all;
      return (
        known >= KNOWN_SHARE.vocabulary * all || (unknown <= FEW_UNKNOWN && /^(?:en\b|$)/.test(language))
      );
    }),
  (collection, wordList) => [collection.revision, wordList],
);
