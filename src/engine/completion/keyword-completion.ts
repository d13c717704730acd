import {
  captionIn,
  type Entry,
  type Multilingual,
  mergeCaptions,
  restated,
  wholeCaption,
} from '../../captions/entry';
import { type Caption, termOf } from '../../captions/index';
import { cursorBeforeSentence, insertionAt } from '../../captions/insertion';
import { leafOf } from '../../captions/term';
import { isSidecarFile } from '../../scan/pairing/file-names';
import { ghostFor } from '../../suggest/completion';
import { evidenceFor, likenessTo } from '../../suggest/evidence';
import { examplesByMeaning } from '../new-words/by-meaning';
import { type OfferedTerm, offersFor } from '../new-words/offers';
import { personNamed } from '../people';
import { languageAt, languageFor, languageOffered } from '../queries/language';
import { neverSuggestedAt } from '../queries/never-suggest';
import type { Queries, QueryContext } from '../query-context';
import { captionAtCursor, entryAt, withText } from './caption-at-cursor';
import { amongKeywords, wordsAt } from './sentence-completion';

const DEFAULT_SUGGESTIONS = 10;
const LISTED_TAGS = 20;

export function completionQueries(context: QueryContext) {
  const { collections } = context;

  function categoryOf(entry: Entry, term: string): { category?: string } {
    const { vocabulary } = collections.at(entry.file).collection;
    const category = context.wordList.rules.categoryOf(
      vocabulary.pathOf(vocabulary.meanings(term, '')[0]) ?? term,
    );
    return category ? { category } : {};
  }

  function matches(
    entry: Entry,
    caption: Multilingual,
    written: string,
    typed: string,
    place: { top?: number; inSentence?: boolean },
  ) {
    const index = collections.at(entry.file);
    const { vocabulary } = index.collection;
    const language = languageOffered(context, entry, written);
    const given = vocabulary.termsIn(caption);
    if (language !== written)
      given.push(...vocabulary.termsIn(wholeCaption([{ caption: captionIn(caption, written), language }])));
    return offersFor(context, entry, { given, typed, language, ...place });
  }

  /** Tags with no meaning come after those that were ranked. An alias may also lead to a term in use. */
  function fromTagLists(
    entry: Entry,
    caption: Caption,
    language: string,
    typed: string,
    own: OfferedTerm[],
  ): OfferedTerm[] {
    const index = collections.at(entry.file);
    const banned = neverSuggestedAt(context.preferences, entry.file);
    const shown = new Set([...caption.keywords, ...own.map(({ term }) => term)].map(termOf));
    const { index: listed, rules } = context.wordList;
    return listed
      .match(typed, LISTED_TAGS)
      .map(({ tag, alias }) => ({ tag: rules.canonical(tag) ?? tag, alias }))
      .filter(({ tag }) => !shown.has(termOf(tag)) && !banned(tag) && shown.add(termOf(tag)))
      .map(({ tag, alias }) => {
        const count = index.count(tag, language);
        const term = count > 0 ? index.collection.vocabulary.spelling(index.termOf(tag, language)) : tag;
        return {
          term,
          alias,
          count,
          confidence: 0,
          score: 0,
          ...(count === 0 && { newFrom: 'list' as const }),
        };
      });
  }

  return {
    async suggest(file, { top = DEFAULT_SUGGESTIONS, text, language: wanted } = {}) {
      const entry = (isSidecarFile(file) && (await entryAt(context, file))) || collections.items.named(file);
      const language = languageFor(context, entry, wanted ?? languageAt(context, file));
      const { hasLanguages } = collections.at(entry.file).collection.vocabulary;
      const found = matches(entry, withText(entry, text, language), language, '', { top });
      return found.map(({ term, confidence, newFrom }) => ({
        term,
        confidence,
        ...(newFrom && { newFrom }),
        ...categoryOf(entry, term),
        ...(hasLanguages && { language }),
      }));
    },

    async complete(
      path,
      text,
      offset = text.length,
      { keywordsOnly, sentencesOnly, waitFor, ...options } = {},
    ) {
      const place = await captionAtCursor(context, path, text, offset, options);
      // Finding the item may have waited for the indexer, and the next key may have come since.
      this.signal?.throwIfAborted();
      if (!place) return undefined;
      const { entry, format, style, language } = place;
      const index = collections.at(entry.file);
      const saved = captionIn(entry, language);
      const cursor = cursorBeforeSentence(format, text, offset, style, place.cursor, saved) ?? place.cursor;
      const { inSentence } = cursor;
      const isTerm = (keyword: string) => index.count(keyword, language) > 0;
      const insertion = insertionAt(text, offset, cursor, { saved, isTerm });
      if (!insertion)
        return { file: entry.file, start: offset, end: offset, lead: '', items: [], inSentence };
      const { start, end, lead, trail, typed, kept } = insertion;
      // A word would run into the keyword that stays, and make a sentence of both.
      const touchesKeyword = kept !== undefined && saved.keywords.includes(kept);
      const words =
        keywordsOnly || touchesKeyword
          ? undefined
          : await wordsAt(
              context,
              { ...place, cursor: { ...cursor, inSentence: inSentence || sentencesOnly === true } },
              text,
              offset,
              { waitFor, signal: this.signal },
            );
      if (
        words &&
        (!words.besideKeywords || words.completions.start !== start || words.completions.end !== end)
      )
        return words.completions;
      const { vocabulary } = index.collection;
      const stays = { keywords: kept ? [kept.trim()] : [], sentences: [] };
      const caption = kept
        ? restated(place.caption, mergeCaptions([captionIn(place.caption, language), stays]), language)
        : place.caption;
      const own = matches(entry, caption, language, typed, { inSentence }).filter(
        ({ term, newFrom }) => !inSentence || (!newFrom && typed !== '' && !/[\s_]/.test(term)),
      );
      const listed = inSentence
        ? []
        : fromTagLists(entry, captionIn(caption, language), language, typed, own);
      const items = [...own, ...listed].flatMap(({ score: _, ...item }) => {
        const insert = cursor.escape(
          !language && vocabulary.pathOf(termOf(item.term)) ? leafOf(item.term) : item.term,
        );
        return insert === undefined
          ? []
          : [{ ...item, ...categoryOf(entry, item.term), insert: insert + trail }];
      });
      // Ghost text can only add at the cursor. Nothing says that a keyword should follow a sentence's stop.
      const onlyAdds = end === offset && text.slice(start, offset) === typed && lead.trim() === '';
      const followsStop = /[.!?。！？]/.test(text.charAt(offset - 1)) && typed === '';
      const rest = onlyAdds && !followsStop ? ghostFor(own, typed) : undefined;
      const isPlain = rest && items[0]?.insert === own[0].term + trail;
      const ghost = isPlain ? (typed ? '' : lead) + rest + trail : undefined;
      const keywords = { file: entry.file, start, end, lead, items, inSentence, ghost };
      return words ? amongKeywords(words.completions, keywords) : keywords;
    },

    async evidence(file, term, top, language) {
      const entry = collections.items.named(file);
      const index = collections.at(entry.file);
      if (index.count(term, language) === 0) {
        const person = personNamed(index, term);
        if (person) {
          const likeness = likenessTo(index.collection.graph, entry.file);
          const others = [...person.files].filter((other) => other !== entry.file);
          return others.sort((a, b) => likeness(b) - likeness(a)).slice(0, top);
        }
        const suited = await examplesByMeaning(context, term, top + 1, entry.file);
        return suited.filter((other) => other !== entry.file).slice(0, top);
      }
      return evidenceFor(index.ranking, entry.file, index.termOf(term, language), top);
    },

    async evaluate(within) {
      const largest = collections.all.reduce((a, b) =>
        b.collection.entries.size >= a.collection.entries.size ? b : a,
      );
      const index = within === undefined ? largest : collections.at(within);
      const evaluation = await index.analyse(
        (analyst, input) => analyst.evaluate(index.withMeanings(input)),
        this.signal,
      );
      return { ...evaluation, weakest: evaluation.weakest.map((weak) => index.spelled(weak)) };
    },
  } satisfies Queries;
}
