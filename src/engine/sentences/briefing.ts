/** What the graph knows of an item and of the captions around it, gathered for whatever writes its caption. */

import { isCaptioned } from '../../captions/caption';
import { byFile, captionIn, type Entry, restated } from '../../captions/entry';
import { memoised } from '../../captions/grouping';
import { sentenceTerms, termOf } from '../../captions/index';
import { qualified } from '../../captions/language';
import { keysOf } from '../../compose/picture/words';
import { type Brief, lengthFor, type WritingTask } from '../../compose/writing/brief';
import { CollectionWords } from '../../compose/writing/collection-words';
import {
  type HouseStyle,
  houseStyleOf,
  PLAIN_STYLE,
  type Shows,
  type StyleExample,
} from '../../compose/writing/house-style';
import { spread } from '../../math/index';
import type { WritingWishes } from '../../protocol/sentences';
import { parentOf } from '../../scan/folder-tree';
import { singular } from '../../suggest/audit/near-terms';
import { sigmoid } from '../../suggest/ranking/logistic';
import type { CollectionIndex } from '../collection-index';
import { termChances } from '../completion/sentence-completion';
import { sentenceModelFor } from '../completion/sentence-models';
import { tallied } from '../derived';
import { offersFor } from '../new-words/offers';
import { personNamed } from '../people';
import { languageFor } from '../queries/language';
import { unwantedFor } from '../queries/never-suggest';
import type { QueryContext } from '../query-context';
import { starterWords } from '../starter-words/index';

export interface SentenceRequest extends WritingWishes {
  top: number;
  /** Every candidate begins with it. */
  typed?: string;
  /** Writes as if the item had no caption. */
  afresh?: boolean;
  /** For a text that is no caption, such as alt text. The collection's style and trigger word then do not apply. */
  task?: WritingTask;
  /** Text that is known to be about the picture. Its names, numbers and quotations may be written. */
  known?: string;
  /** Leaves a candidate out. */
  refuses?(text: string): boolean;
}

/** How many captions of the directory, and of look-alikes, a style is taken from. */
const SAMPLE = { directory: 60, neighbours: 20 };
/** The word model's chance from which a word of the usual opening is taken to hold for this picture. */
const SHOWN = 0.5;
const LIKELY = { keywords: 12, confidence: 0.4 };

/** The other items near one that are not waiting for a review, with their weights and cosines. */
export function reviewedNeighbours({ collection, ranking }: CollectionIndex, file: string) {
  const { graph, scorer } = ranking;
  const item = graph.objectNode(file);
  if (item === undefined) return [];
  const { links, cosines } = scorer.neighbourhood(item);
  return links.flatMap(([other, weight]) => {
    const entry = collection.entries.get(graph.label(other));
    return !entry || entry.unreviewed ? [] : { entry, weight, cosine: cosines.get(other) ?? 0 };
  });
}

const reviewedByDirectory = tallied(
  () => memoised((_directory: string) => new Set<Entry>()),
  (entriesIn, entry, change) => {
    if (!entry.unreviewed && isCaptioned(entry))
      entriesIn(parentOf(entry.file))[change > 0 ? 'add' : 'delete'](entry);
  },
);

function examplesFor(index: CollectionIndex, { file }: Entry, language: string): StyleExample[] {
  const directory = parentOf(file);
  const isExample = (entry: Entry) =>
    entry.file !== file && !entry.unreviewed && isCaptioned(entry) && isCaptioned(captionIn(entry, language));
  const near = reviewedNeighbours(index, file)
    .filter(({ entry, weight }) => weight > 0 && isExample(entry))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, SAMPLE.neighbours);
  const likeness = new Map(near.map(({ entry, weight }) => [entry, weight]));
  const beside = [...reviewedByDirectory(index.collection)(directory)].filter(isExample).sort(byFile);
  return [...new Set([...likeness.keys(), ...spread(beside, SAMPLE.directory)])].map((entry) => ({
    caption: captionIn(entry, language),
    likeness: likeness.get(entry) ?? 0,
    inDirectory: parentOf(entry.file) === directory,
  }));
}

/** A directory is mostly of one medium, so that is taken on trust where the picture cannot be asked. */
function showsFor({ meanings }: QueryContext, { file }: Entry): Shows {
  const picture = meanings.ofItem(file);
  return (text) => {
    const word = starterWords().find(text);
    if (!word) return undefined;
    if (picture && sigmoid(starterWords().scorerFor(picture)(word)) >= SHOWN) return true;
    return word.listed?.kind === 'medium' ? undefined : false;
  };
}

/** How the captions around an item are written. Its own and the unreviewed ones do not count. */
export function styleFor(
  context: QueryContext,
  entry: Entry,
  language = languageFor(context, entry),
): HouseStyle {
  const examples = examplesFor(context.collections.at(entry.file), entry, language);
  const style = houseStyleOf(examples, showsFor(context, entry));
  return language ? { ...style, isEnglish: /^en\b/.test(language) } : style;
}

/** The keywords that a person gave the item. */
export const reviewedKeywords = (entry: Entry, language: string) =>
  captionIn(entry, language).keywords.filter((keyword) => !entry.unreviewed?.includes(termOf(keyword)));

/** The terms that a new caption can count on: the item's keywords, and what it says in other languages. */
export const givenTerms = ({ collection }: CollectionIndex, entry: Entry, language: string) =>
  collection.vocabulary.termsIn(
    restated(entry, { keywords: reviewedKeywords(entry, language), sentences: [] }, language),
  );

function collectionWords(
  index: CollectionIndex,
  entry: Entry,
  language: string,
): CollectionWords | undefined {
  const model = sentenceModelFor(index, entry.file, language);
  if (model.corpus.size === 0) return undefined;
  const certain = new Set(reviewedKeywords(entry, language).flatMap((keyword) => sentenceTerms(keyword)));
  const chances = termChances(
    index.ranking,
    entry.file,
    givenTerms(index, entry, language),
    certain,
    language,
  );
  const next = model.picture.given(chances);
  return new CollectionWords(model.corpus, (history) => {
    // The corpus is shared, and another item's call may have had it count this item's caption meanwhile.
    sentenceModelFor(index, entry.file, language);
    return next(history);
  });
}

/** Parts what is typed into the lead, which is finished if need be, and what a writer goes on from. */
function headOf(typed: string, lead: string): { head: string; rest: string } {
  const [indent] = /^\s*/.exec(typed) ?? [''];
  const text = typed.slice(indent.length);
  const shared = Math.min(text.length, lead.length);
  if (text.slice(0, shared).toLowerCase() !== lead.slice(0, shared).toLowerCase())
    return { head: indent, rest: text };
  // One letter is more likely an article than the start of a trigger word.
  if (text.length === 1 && lead) return { head: indent, rest: text };
  return { head: indent + text.slice(0, shared) + lead.slice(shared), rest: text.slice(shared) };
}

/** `head` stands before whatever is written from the brief. */
export function briefFor(
  context: QueryContext,
  entry: Entry,
  language: string,
  { top, length, instruction, task, typed = '', known = '' }: SentenceRequest,
): { brief: Brief; head: string } {
  const index = context.collections.at(entry.file);
  const style = task ? PLAIN_STYLE : styleFor(context, entry, language);
  const unwanted = unwantedFor(context, entry);
  const isUnwanted = memoised((phrase: string) =>
    [termOf(phrase), singular(termOf(phrase))].some((term) => unwanted(qualified(term, language))),
  );
  const leading = style.lead.split(', ').filter(Boolean);
  const isLeading = (keyword: string) => leading.map(termOf).includes(termOf(keyword));
  const owned = captionIn(entry, language).keywords.map(termOf);
  const lacking = leading.filter(
    (each) => !isUnwanted(each) && (typed !== '' || !owned.includes(termOf(each))),
  );
  const { head, rest } = headOf(typed, lacking.map((keyword) => `${keyword}, `).join(''));
  const reviewed = reviewedKeywords(entry, language);
  const people = entry.people?.filter((name) => !reviewed.map(termOf).includes(termOf(name))) ?? [];
  const keywords = [...people, ...reviewed].filter((each) => !isLeading(each) && !isUnwanted(each));
  const knownKeys = new Set(
    keysOf([known, typed, instruction, style.lead, style.opening, ...keywords].join(' ')),
  );
  const offers = context.server
    ? offersFor(context, entry, { given: givenTerms(index, entry, language), language, top: LIKELY.keywords })
    : [];
  const brief: Brief = {
    top,
    style: keysOf(style.opening).some(isUnwanted) ? { ...style, opening: '' } : style,
    length: lengthFor(length, style),
    instruction: instruction?.trim() || undefined,
    task,
    language,
    typed: rest,
    keywords,
    likely: offers
      .filter(
        ({ term, confidence }) =>
          confidence >= LIKELY.confidence && !isLeading(term) && !personNamed(index, term),
      )
      .map(({ term }) => termOf(term)),
    words: task || context.server ? undefined : collectionWords(index, entry, language),
    isKnown: (key) => knownKeys.has(key),
    isUnwanted,
  };
  return { brief, head };
}
