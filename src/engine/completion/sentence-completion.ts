import pLimit from 'p-limit';
import { captionIn, restated } from '../../captions/entry';
import { memoised } from '../../captions/grouping';
import { type Caption, sentenceTerms, termOf } from '../../captions/index';
import { spaceAfter, spaceBefore } from '../../captions/insertion';
import { qualified, withoutLanguage } from '../../captions/language';
import { wordAt } from '../../captions/text/cursor';
import { UNSPACED } from '../../captions/text/grammar';
import type { TermChances } from '../../compose/completion/adapted-language-model';
import { EDGE } from '../../compose/completion/corpus';
import type { ModelWords } from '../../compose/completion/model-words';
import { beginningOf, nextWords, opensSentence } from '../../compose/completion/next-words';
import { isEnglish, keyOf, lastSentenceOf } from '../../compose/completion/tokens';
import type { CallOptions } from '../../protocol/calls';
import type { CompletionOptions, Completions } from '../../protocol/engine';
import { complete } from '../../suggest/completion';
import type { Ranking } from '../../suggest/ranking/ranking';
import { derived } from '../derived';
import { dismissedFor, neverSuggestedAt } from '../queries/never-suggest';
import type { QueryContext } from '../query-context';
import type { captionAtCursor } from './caption-at-cursor';
import { type SentenceModel, sentenceModelFor } from './sentence-models';
import { type Advance, writingFor } from './sentence-writer';

/** With fewer words than a list shows, the collection's terms fill it up. */
const SHORT_LIST = 10;

/** By language, the id of the term that each word of its corpus is, or -1. */
const termIdsOf = derived((_: Ranking) => memoised((_language: string): number[] => []));

/** `certain` has the words that the rest of the caption says of the picture. */
export function termChances(
  ranking: Ranking,
  file: string,
  given: string[],
  certain: Set<string>,
  language: string,
): TermChances {
  const confidences = ranking.scores(file, given);
  const frequencies = ranking.frequencies(ranking.graph.objectNode(file));
  const termIds = termIdsOf(ranking)(language);
  return (key, id) => {
    termIds[id] ??= ranking.idOf(qualified(key, language));
    const place = termIds[id];
    if (place < 0) return undefined;
    const frequency = frequencies[place];
    if (!frequency) return undefined;
    // A term that is given has no confidence.
    const confidence = (ranking.method.ranker.calibrated && confidences[place]) || frequency;
    return { confidence: certain.has(key) ? 1 : confidence, frequency };
  };
}

/**
 * The next words of a sentence about an item, not yet escaped for their place, and the `typed` end of the text that
 * they replace. `rest` is what else its caption has in this language.
 */
function completeSentence(
  context: QueryContext,
  { entry, language }: CaptionCursor,
  model: SentenceModel,
  textBeforeCursor: string,
  rest: Caption,
  { writer, earlier }: { writer?: ModelWords; earlier: string[] },
) {
  const { file, people = [] } = entry;
  const index = context.collections.at(file);
  const { ranking, collection } = index;
  const beginning = beginningOf(model.corpus, lastSentenceOf(textBeforeCursor));
  const { typed } = beginning;

  const finished = textBeforeCursor.slice(0, textBeforeCursor.length - typed.length);
  const given = collection.vocabulary.termsIn(
    restated(entry, { ...rest, sentences: [...rest.sentences, finished] }, language),
  );
  const certain = new Set(
    [...rest.keywords, ...rest.sentences, ...people].flatMap((text) => sentenceTerms(text)),
  );
  const query = JSON.stringify([given, [...certain], beginning.before]);
  if (model.last?.query !== query)
    model.last = { query, next: model.picture.given(termChances(ranking, file, given, certain, language)) };

  const banned = neverSuggestedAt(context.preferences, file);
  const dismissed = dismissedFor(context.preferences, entry);
  const hidden = (term: string) =>
    banned(term) ||
    (typed === '' && (dismissed.includes(term) || index.isForeignTrigger(qualified(term, language))));
  const { corpus } = model;
  // German gives every noun a capital, and a word of most sentences is the collection's trigger word.
  const marksNames = isEnglish((word) => corpus.countOf(word), corpus.size);
  const mayBeName = (key: string) =>
    marksNames && !certain.has(key) && corpus.countOf(key) <= corpus.words[EDGE].count / 2;
  const sources = { corpus, next: model.last.next, writer, hidden, mayBeName };
  const { words, ghost, pending } = nextWords(sources, beginning, [...earlier, finished].join(' '));
  const items = words.map(({ word, confidence }) => ({
    term: word,
    confidence,
    count: index.count(word, language),
  }));
  if (typed !== '' && items.length < SHORT_LIST) {
    const listed = new Set(words.map(({ word }) => keyOf(word)));
    const unfit = (term: string) => listed.has(term) || /[\s|]/.test(term) || hidden(term);
    const query = { file, given, typed, language, top: SHORT_LIST };
    const matches = complete(ranking, { ...query, hidden: (term) => unfit(withoutLanguage(term)) });
    for (const { score: _, ...match } of matches) items.push(index.spelled(match));
  }
  const names = people
    .filter((name) => typed !== '' && termOf(name).startsWith(termOf(typed)) && !hidden(termOf(name)))
    .filter((name) => !items.some(({ term }) => term === name))
    .map((term) => ({ term, confidence: 0, count: index.count(term, language) }));
  // A capital says that a name is meant. Otherwise the likeliest word stays first, as its ghost text does.
  items.splice(/^\p{Lu}/u.test(typed) && !ghost ? 0 : 1, 0, ...names);
  return { typed, items, ghost, pending };
}

type CaptionCursor = NonNullable<Awaited<ReturnType<typeof captionAtCursor>>>;

/** Typed at the cursor, it makes a sentence of any beginning, wherever the file's format allows one. */
const PROBE = 'A thing that is in a place where it is on a Probe';

/** From this share of the captions around an item, sentences or keywords are to be expected in its own. */
const USUAL = 0.5;

interface SentenceWords {
  completions: Completions;
  besideKeywords: boolean;
  /** Present while `completions.pending` is. It takes the writing model's next step, or gives false if there is none. */
  advance?: Advance;
}

/** The words for a cursor that is in a sentence, or where the collection's habits say that one is beginning. */
function wordsSoFar(
  context: QueryContext,
  place: CaptionCursor,
  text: string,
  offset: number,
): SentenceWords | undefined {
  const { entry, format, style, cursor, language } = place;
  const model = sentenceModelFor(context.collections.at(entry.file), entry.file, language);
  const caption = captionIn(place.caption, language);
  if (!cursor.inSentence && model.habits.sentences < USUAL) return undefined;
  const probe = format.cursor(text.slice(0, offset) + PROBE + text.slice(offset), offset, style);
  const probed = probe?.sentences.find((sentence) => sentence.includes(PROBE));
  if (!probe?.inSentence || probed === undefined) return undefined;
  const before = probed.slice(0, probed.indexOf(PROBE));
  // Right after a stop, neither a word nor a sentence has started.
  if (/[.!?]$/.test(before)) return undefined;

  const prefix = lastSentenceOf(before);
  const sentences = probe.sentences.filter((sentence) => sentence !== probed);
  const hasKeywords = model.habits.keywords >= USUAL;
  if (!cursor.inSentence) {
    const followsSentence = caption.sentences.some((sentence) => !prefix.startsWith(sentence));
    const followsKeyword = probe.keywords.length > 0;
    const surroundings = { hasKeywords, followsSentence, followsKeyword };
    if (!opensSentence(model.corpus, prefix, surroundings)) return undefined;
  }

  const keywords = caption.keywords.filter((keyword) => !prefix.includes(keyword));
  // A sentence on a line of its own is often another wording of the same thing, and no beginning of this one.
  const line = text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
  const earlier = probe.sentences
    .slice(0, probe.sentences.indexOf(probed))
    .filter((sentence) => line.includes(probe.escape(sentence) ?? sentence));
  const mayBeKeyword = hasKeywords && !cursor.inSentence && !/\s/.test(prefix);
  const writing = mayBeKeyword
    ? undefined
    : writingFor(context, entry, language, model.corpus, [...earlier, before]);
  const writer = writing?.words;
  const found = completeSentence(context, place, model, before, { keywords, sentences }, { writer, earlier });
  const pending = writing && !writer ? 'list' : found.pending?.part;
  const { typed } = found;
  const isUnspaced = typed !== probe.typed || UNSPACED.test(typed);
  const start = isUnspaced ? offset - (probe.escape(typed) ?? typed).length : probe.start;
  // The letters after the cursor are another word, unless the likeliest word takes them in.
  const rest = text.slice(offset, wordAt(text, offset)[1]);
  const best = found.items.at(0)?.term ?? '';
  const isOneWord = typed !== '' && !isUnspaced && best.slice(typed.length).endsWith(rest);
  const end = isOneWord ? offset + rest.length : offset;
  const trail = spaceBefore(text.slice(end, end + 2));
  const lead = typed === '' && /[,;:]$/.test(before) ? ' ' : spaceAfter(text.slice(0, start));
  const items = found.items.flatMap((item) => {
    const insert = probe.escape(item.term);
    return insert === undefined ? [] : [{ ...item, insert: insert + trail }];
  });
  const isLast = !/[\p{L}\p{N}]/u.test(probed.slice(before.length + PROBE.length));
  const ghost = isLast && found.ghost && !(typed && lead) ? probe.escape(lead + found.ghost) : undefined;
  const inSentence = cursor.inSentence || prefix.trim() !== typed;
  return {
    completions: {
      file: entry.file,
      start,
      end,
      lead,
      items,
      inSentence,
      ghost,
      ...(pending && { pending }),
    },
    besideKeywords: hasKeywords && !cursor.inSentence && start === cursor.start,
    advance:
      pending && ((signal) => writing?.advance(found.pending?.needs ?? [], signal) ?? Promise.resolve(false)),
  };
}

/** `ahead` ends the work that the last key began. */
const callsOf = derived((_: QueryContext) => ({ ahead: new AbortController(), inTurn: pLimit(1) }));

/**
 * The words at a cursor, once the writing model has given the part that is waited for. In the editor the model goes
 * on to the rest, which also readies the words after a likely one.
 */
export async function wordsAt(
  context: QueryContext,
  place: CaptionCursor,
  text: string,
  offset: number,
  { waitFor, signal }: Pick<CompletionOptions, 'waitFor'> & CallOptions,
): Promise<SentenceWords | undefined> {
  async function settle(found: SentenceWords | undefined, goal: typeof waitFor, until?: AbortSignal) {
    let words = found;
    while (words?.advance && (goal === 'ghost' || goal === words.completions.pending)) {
      const hasAdvanced = await words.advance(until);
      until?.throwIfAborted();
      if (!hasAdvanced) break;
      words = wordsSoFar(context, place, text, offset);
    }
    return words;
  }

  const calls = callsOf(context);
  const answer = (goal: typeof waitFor) => settle(wordsSoFar(context, place, text, offset), goal, signal);
  // Calls about different items would cancel each other's steps.
  if (!context.options.background) return calls.inTurn(answer, waitFor ?? 'ghost');

  calls.ahead.abort();
  calls.ahead = new AbortController();
  const superseded = calls.ahead.signal;
  const words = await answer(waitFor ?? 'nothing');
  // Nobody waits for this, and it fails only by being superseded.
  if (!superseded.aborted) settle(words, 'ghost', superseded).catch(() => {});
  return words;
}

/** Where captions have both, a first word may also be a keyword, such as a trigger word. */
export function amongKeywords(words: Completions, keywords: Completions): Completions {
  const [first] = words.items;
  const isKeyword = !first || (keywords.items.at(0)?.confidence ?? 0) > first.confidence;
  const [leading, other] = isKeyword ? [keywords, words] : [words, keywords];
  const rows = [...leading.items.entries(), ...other.items.entries()].sort((a, b) => a[0] - b[0]);
  const shown = new Set<string>();
  const items = rows
    .map(([, item]) => item)
    .filter(({ term }) => !shown.has(termOf(term)) && shown.add(termOf(term)));
  return { ...leading, items };
}
