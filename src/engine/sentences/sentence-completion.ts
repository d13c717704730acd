import { type Caption, sentenceTerms } from '../../captions/index';
import { qualified, withoutLanguage } from '../../captions/language';
import type { TermChances } from '../../compose/completion/adapted-language-model';
import { beginningOf, nextWords } from '../../compose/completion/next-words';
import { keyOf, lastSentenceOf } from '../../compose/completion/tokens';
import type { Completion } from '../../protocol/engine';
import { type Entry, restated } from '../../scan/entry';
import { complete } from '../../suggest/completion';
import type { Ranking } from '../../suggest/ranking/ranking';
import { bannedAt, dismissedFor } from '../queries/unwanted';
import type { Session } from '../session';
import { sentenceModelFor } from './sentence-models';

interface SentenceCompletions {
  /** The end of the text, which an item replaces. */
  typed: string;
  /** Words, not yet escaped for their place. */
  items: Omit<Completion, 'insert'>[];
  /** Text to insert at the cursor. */
  ghost?: string;
}

/** With fewer words than a list shows, the collection's terms fill it up. */
const SHORT_LIST = 10;

/** `certain` has the words that the rest of the caption says of the picture. */
function termChances(
  ranking: Ranking,
  file: string,
  given: string[],
  certain: Set<string>,
  language: string,
): TermChances {
  const confidences = ranking.scores(file, given);
  const frequencies = ranking.frequencies(ranking.graph.objectNode(file));
  return (key) => {
    const place = ranking.placeOf(qualified(key, language));
    const frequency = frequencies[place];
    if (!frequency) return undefined;
    // A term that is given has no confidence. The paper's scores only rank.
    const confidence = (!ranking.method.published && confidences[place]) || frequency;
    return { confidence: certain.has(key) ? 1 : confidence, frequency };
  };
}

/**
 * The next words of a sentence about an item. `rest` is what else its caption has in this language. Undefined where the
 * collection has no sentences to learn from.
 */
export function completeSentence(
  session: Session,
  entry: Entry,
  textBeforeCursor: string,
  rest: Caption = { keywords: entry.keywords, sentences: [] },
  language = '',
): SentenceCompletions | undefined {
  const { file } = entry;
  const part = session.parts.at(file);
  const model = sentenceModelFor(part, file, language);
  if (!model) return undefined;
  const { ranking, collection } = part;
  const beginning = beginningOf(model.corpus, lastSentenceOf(textBeforeCursor));
  const { typed } = beginning;

  const finished = textBeforeCursor.slice(0, textBeforeCursor.length - typed.length);
  const given = collection.vocabulary.termsIn(
    restated(entry, { ...rest, sentences: [...rest.sentences, finished] }, language),
  );
  const certain = new Set([...rest.keywords, ...rest.sentences].flatMap((text) => sentenceTerms(text)));
  const query = JSON.stringify([given, [...certain], beginning.before]);
  if (model.last?.query !== query)
    model.last = { query, next: model.picture.given(termChances(ranking, file, given, certain, language)) };

  const banned = bannedAt(session.preferences, file);
  const dismissed = dismissedFor(session.preferences, entry);
  const hidden = (term: string) =>
    banned(term) ||
    (typed === '' && (dismissed.includes(term) || part.isForeignTrigger(qualified(term, language))));
  const { words, ghost } = nextWords(model.corpus, model.last.next, beginning, hidden);
  const items = words.map(({ word, confidence }) => ({
    term: word,
    confidence,
    count: part.count(word, language),
  }));
  if (typed !== '' && items.length < SHORT_LIST) {
    const listed = new Set(words.map(({ word }) => keyOf(word)));
    const unfit = (term: string) => listed.has(term) || /[\s|]/.test(term) || hidden(term);
    for (const { score: _, ...match } of complete(ranking, {
      file,
      given,
      typed,
      language,
      hidden: (term) => unfit(withoutLanguage(term)),
      top: SHORT_LIST,
    }))
      items.push(part.spelled(match));
  }
  return { typed, items, ghost };
}
