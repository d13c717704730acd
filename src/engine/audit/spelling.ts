import { captionIn, captionsByLanguage, type Entry } from '../../captions/entry';
import { commonestText } from '../../captions/grouping';
import { type Caption, termOf } from '../../captions/index';
import { languageOfTerm, qualified, withoutLanguage } from '../../captions/language';
import { withinWeight } from '../../captions/term';
import type { Collection } from '../../collection/collection';
import type { Finding } from '../../protocol/audit';
import { isEnglishWord } from '../../suggest/audit/dictionary';
import { NearTerms } from '../../suggest/audit/near-terms';
import type { Ranking } from '../../suggest/ranking/ranking';
import { finding } from './finding';

const SPELLING_SCORE = 0.8;
const EVIDENCE = 3;

/** A weight, as in `(sky:1.2)`, is no part of a spelling. */
function unweighted(keyword: string): string {
  if (keyword[0] !== '(') return keyword;
  let inner = keyword;
  withinWeight(keyword, (text) => (inner = text));
  return inner;
}

/** Hierarchical keywords are left alone: their spelling is their catalogue's. */
const flatKeywords = ({ keywords, paths }: Caption) =>
  keywords.filter((_, index) => !paths?.[index]?.includes('|')).map(unweighted);

/** Whether the word that sets a term apart from another is a word in its own right, as "nets" is beside "nest". */
function differsByRealWord(term: string, other: string): boolean {
  const shared = withoutLanguage(other).split(' ');
  return withoutLanguage(term)
    .split(' ')
    .every((word) => shared.includes(word) || isEnglishWord(word));
}

/** Quotation marks hold a picture's lettering, whose spelling and capitals are the picture's own. */
const letteringOf = (keyword: string) => keyword.match(/["“„«][^"“”»]+["“”»]/g)?.join();

/** Finds keywords that the collection mostly writes otherwise in their language, in one state of it. */
export class SpellingAudit {
  private readonly near: NearTerms;
  private readonly usual = new Map<string, ReturnType<typeof commonestText>>();

  constructor(
    private readonly collection: Collection,
    ranking: Ranking,
  ) {
    this.near = new NearTerms(ranking);
  }

  /** One finding for each spelling, whose fix changes those of these items that have it. */
  of(entries: Entry[]): Finding[] {
    const uses = new Map<string, { keyword: string; language: string; holders: string[] }>();
    for (const entry of entries)
      for (const [language, caption] of captionsByLanguage(entry))
        for (const keyword of flatKeywords(caption)) {
          const key = qualified(keyword, language);
          uses.get(key)?.holders.push(entry.file) ??
            uses.set(key, { keyword, language, holders: [entry.file] });
        }
    return [...uses.values()].flatMap(({ keyword: term, language, holders }) => {
      const better = this.better(term, language);
      if (!better || letteringOf(better.value) !== letteringOf(term)) return [];
      const files = [...new Set(holders)];
      const { value: other, count, score, relation } = better;
      const edit = { files, ...(this.collection.vocabulary.hasLanguages && { language }) };
      return finding({
        kind: 'spelling',
        term,
        other,
        score,
        reason: `“${term}” ${relation} “${other}”, which ${count === 1 ? '1 caption has' : `${count} captions have`}.`,
        evidence: files.slice(0, EVIDENCE),
        fix: { label: `Change to “${other}”`, edits: [{ ...edit, rename: [{ from: term, to: other }] }] },
      });
    });
  }

  private better(keyword: string, language: string) {
    const term = qualified(termOf(keyword), language);
    for (const { term: other, score, slip } of this.near.of(term)) {
      if (slip && /^(?:en\b|$)/.test(language) && differsByRealWord(term, other)) continue;
      const usual = this.usualSpelling(other);
      // The graph also counts the words of sentences, and the captions that are only learned from.
      if (usual && usual.count >= (this.usualSpelling(term)?.count ?? 0))
        return { ...usual, score, relation: slip ? 'looks like a slip for' : 'is another form of' };
    }
    if (this.collection.vocabulary.spelling(term) === keyword) return undefined;
    const usual = this.usualSpelling(term);
    if (!usual || usual.value === keyword) return undefined;
    return { ...usual, score: SPELLING_SCORE, relation: 'is another spelling of' };
  }

  /** Among the keywords of the collection's own captions. */
  private usualSpelling(term: string) {
    if (!this.usual.has(term)) {
      const { graph, entries } = this.collection;
      const node = graph.tokenNode('terms', term);
      const spellings = (node === undefined ? [] : graph.objectsOf(node)).flatMap((item) => {
        const entry = entries.get(graph.label(item));
        return entry && !entry.source
          ? flatKeywords(captionIn(entry, languageOfTerm(term))).filter(
              (each) => termOf(each) === withoutLanguage(term),
            )
          : [];
      });
      this.usual.set(term, commonestText(spellings));
    }
    return this.usual.get(term);
  }
}
