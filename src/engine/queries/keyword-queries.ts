import { type Caption, termOf } from '../../captions/index';
import { cursorBeforeSentence, insertionAt } from '../../captions/insertion';
import { withoutLanguage } from '../../captions/language';
import { leafOf } from '../../collection/vocabulary';
import type { Engine } from '../../protocol/engine';
import {
  captionIn,
  type Entry,
  type Multilingual,
  mergeCaptions,
  restated,
  wholeCaption,
} from '../../scan/entry';
import { isSidecarFile } from '../../scan/pairing/file-names';
import { complete, ghostFor, type TermMatch } from '../../suggest/completion';
import { evidenceFor } from '../../suggest/evidence';
import { amongKeywords, wordsAt } from '../sentences/sentence-place';
import type { Session } from '../session';
import { languageAt, languageFor, languageOffered } from './language';
import { entryAt, placeIn, withText } from './place';
import { bannedAt, dismissedFor } from './unwanted';

const DEFAULT_SUGGESTIONS = 10;
const LISTED_TAGS = 20;

export function keywordQueries(session: Session) {
  const { parts } = session;

  function matches(entry: Entry, caption: Multilingual, written: string, typed: string, top?: number) {
    const part = parts.at(entry.file);
    const banned = bannedAt(session.preferences, entry.file);
    const dismissed = dismissedFor(session.preferences, entry);
    const unasked = (term: string) =>
      dismissed.includes(withoutLanguage(term)) || part.isForeignTrigger(term);
    const hidden = (term: string) => banned(withoutLanguage(term)) || (typed === '' && unasked(term));
    const { vocabulary } = part.collection;
    const language = languageOffered(session, entry, written);
    const given = vocabulary.termsIn(caption);
    if (language !== written)
      given.push(...vocabulary.termsIn(wholeCaption([{ caption: captionIn(caption, written), language }])));
    return complete(part.ranking, { file: entry.file, given, typed, top, language, hidden }).map((match) =>
      part.spelled(match),
    );
  }

  /** Tags come after the collection's own terms. An alias may also lead to one of those. */
  function fromTagLists(
    entry: Entry,
    caption: Caption,
    language: string,
    typed: string,
    own: TermMatch[],
  ): (TermMatch & { alias?: string })[] {
    const part = parts.at(entry.file);
    const banned = bannedAt(session.preferences, entry.file);
    const shown = new Set([...caption.keywords, ...own.map(({ term }) => term)].map(termOf));
    return session.tags
      .match(typed, LISTED_TAGS)
      .filter(({ tag }) => !shown.has(termOf(tag)) && !banned(tag))
      .map(({ tag, alias }) => {
        const count = part.count(tag, language);
        const term = count > 0 ? part.collection.vocabulary.spelling(part.termOf(tag, language)) : tag;
        return { term, alias, count, confidence: 0, score: 0 };
      });
  }

  return {
    async suggest(file, { top = DEFAULT_SUGGESTIONS, text, language: wanted } = {}) {
      const entry = (isSidecarFile(file) && (await entryAt(session, file))) || parts.items.named(file);
      const language = languageFor(session, entry, wanted ?? languageAt(session, file));
      const { hasLanguages } = parts.at(entry.file).collection.vocabulary;
      return matches(entry, withText(entry, text, language), language, '', top).map(
        ({ term, confidence }) => ({
          term,
          confidence,
          ...(hasLanguages && { language }),
        }),
      );
    },

    async complete(path, text, offset = text.length, { keywordsOnly, ...options } = {}) {
      const place = await placeIn(session, path, text, offset, options);
      if (!place) return undefined;
      const { entry, format, style, language } = place;
      const part = parts.at(entry.file);
      const saved = captionIn(entry, language);
      const cursor = cursorBeforeSentence(format, text, offset, style, place.cursor, saved) ?? place.cursor;
      const { inSentence } = cursor;
      const isTerm = (keyword: string) => part.count(keyword, language) > 0;
      const insertion = insertionAt(text, offset, cursor, { saved, isTerm });
      if (!insertion)
        return { file: entry.file, start: offset, end: offset, lead: '', items: [], inSentence };
      const { start, end, lead, trail, typed, kept } = insertion;
      // A word would run into the keyword that stays, and make a sentence of both.
      const touchesKeyword = kept !== undefined && saved.keywords.includes(kept);
      const words =
        keywordsOnly || touchesKeyword ? undefined : wordsAt(session, { ...place, cursor }, text, offset);
      if (
        words &&
        (!words.besideKeywords || words.completions.start !== start || words.completions.end !== end)
      )
        return words.completions;
      const { vocabulary } = part.collection;
      const stays = { keywords: kept ? [kept.trim()] : [], sentences: [] };
      const caption = kept
        ? restated(place.caption, mergeCaptions([captionIn(place.caption, language), stays]), language)
        : place.caption;
      const own = matches(entry, caption, language, typed).filter(
        ({ term }) => !inSentence || (typed !== '' && !/[\s_]/.test(term)),
      );
      const listed = inSentence
        ? []
        : fromTagLists(entry, captionIn(caption, language), language, typed, own);
      const items = [...own, ...listed].flatMap(({ score: _, ...item }) => {
        const insert = cursor.escape(
          !language && vocabulary.pathOf(termOf(item.term)) ? leafOf(item.term) : item.term,
        );
        return insert === undefined ? [] : [{ ...item, insert: insert + trail }];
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
      const entry = parts.items.named(file);
      const part = parts.at(entry.file);
      return evidenceFor(part.ranking, entry.file, part.termOf(term, language), top);
    },

    async evaluate(within) {
      await session.settled();
      const largest = parts.all.reduce((a, b) =>
        b.collection.entries.size >= a.collection.entries.size ? b : a,
      );
      const part = within === undefined ? largest : parts.at(within);
      const evaluation = await part.analyse((analyst, study) => analyst.evaluate(study));
      return { ...evaluation, weakest: evaluation.weakest.map((weak) => part.spelled(weak)) };
    },
  } satisfies Partial<Engine>;
}
