import { hasSentences, isCaptioned } from '../../captions/caption';
import { captionIn, captionsByLanguage, type Entry } from '../../captions/entry';
import { memoised } from '../../captions/grouping';
import type { Caption } from '../../captions/index';
import { AdaptedLanguageModel, type NextWord } from '../../compose/completion/adapted-language-model';
import { SentenceCorpus } from '../../compose/completion/corpus';
import type { Ranking } from '../../suggest/ranking/ranking';
import type { CollectionIndex } from '../collection-index';
import { derived, tallied } from '../derived';

/** The reviewed captions of one language. */
interface ReviewedCaptions {
  captions: number;
  withKeywords: number;
  /** In the order in which they were read or saved. */
  withSentences: Set<Caption>;
}

const NONE: ReviewedCaptions = { captions: 0, withKeywords: 0, withSentences: new Set() };

const byLanguage = tallied(
  () => new Map<string, ReviewedCaptions>(),
  (all, entry, change) => {
    for (const [language, caption] of entry.unreviewed ? [] : captionsByLanguage(entry)) {
      if (!isCaptioned(caption)) continue;
      const reviewed = all.get(language) ?? { ...NONE, withSentences: new Set() };
      all.set(language, reviewed);
      reviewed.captions += change;
      if (caption.keywords.length > 0) reviewed.withKeywords += change;
      if (hasSentences(caption)) reviewed.withSentences[change > 0 ? 'add' : 'delete'](caption);
    }
  },
);

/** An item's caption in a language, if it has one to learn from. */
function exampleOf(entry: Entry | undefined, language: string): Caption | undefined {
  const caption = entry && !entry.unreviewed ? captionIn(entry, language) : undefined;
  return caption && isCaptioned(caption) ? caption : undefined;
}

/** What the collection says of one item's sentences, its own caption aside. */
export interface SentenceModel {
  corpus: SentenceCorpus;
  picture: AdaptedLanguageModel;
  /** The shares of the captions around the item that have sentences, and that have keywords. */
  habits: { sentences: number; keywords: number };
  /** The picture's model for the words last typed. */
  last?: { query: string; next: NextWord };
}

/** The corpus has the captions last read or saved, up to about 120,000 words. Neighbours count in any case. */
const CORPUS_CHARACTERS = 600_000;
const NEIGHBOUR_CHARACTERS = 40_000;
/** The whole collection's habits weigh this much, where the neighbours' weigh about 1. */
const HABIT_PRIOR = 0.2;

/** The first that have sentences and fit in so many characters. */
function within(characters: number, captions: Caption[]): Caption[] {
  let left = characters;
  return captions.filter((caption) => {
    if (left === 0 || caption.sentences.length === 0) return false;
    const length = caption.sentences.reduce((sum, sentence) => sum + sentence.length, 0);
    if (length > characters / 4) return false;
    left = Math.max(0, left - length);
    return true;
  });
}

/** One for each language. A corpus outlasts the ranking, since it reads only the captions that are new to it. */
const corporaOf = derived((_: CollectionIndex) => memoised((_language: string) => new SentenceCorpus()));

/** By language, what holds for every item, and the model of the item that was last asked about. */
const statesOf = derived((_: Ranking, { collection }: CollectionIndex) =>
  memoised((language: string) => {
    const { captions, withKeywords, withSentences } = byLanguage(collection).get(language) ?? NONE;
    return {
      habits: { sentences: withSentences.size / captions, keywords: withKeywords / captions },
      training: within(CORPUS_CHARACTERS, [...withSentences].reverse()),
      last: undefined as { file: string; model: SentenceModel } | undefined,
    };
  }),
);

/** Those that the picture's learned links favour, heaviest first. */
function neighboursOf(
  { ranking: { graph, votes }, collection }: CollectionIndex,
  file: string,
  language: string,
): Map<Caption, number> {
  const item = graph.objectNode(file);
  const links = item === undefined ? [] : votes.evidenceOf(item).links;
  const neighbours = new Map<Caption, number>();
  for (const [other, weight] of links.toSorted((a, b) => b[1] - a[1])) {
    const caption = exampleOf(collection.entries.get(graph.label(other)), language);
    if (weight > 0 && other !== item && caption) neighbours.set(caption, weight);
  }
  return neighbours;
}

function modelOf(index: CollectionIndex, file: string, language: string): SentenceModel {
  const { training, habits } = statesOf(index.ranking, index)(language);
  const own = exampleOf(index.collection.entries.get(file), language);
  const others = training.filter((caption) => caption !== own);
  const neighbours = neighboursOf(index, file, language);
  const share = (field: keyof typeof habits) => {
    let [have, all] = [HABIT_PRIOR * habits[field], HABIT_PRIOR];
    for (const [caption, weight] of neighbours) {
      all += weight;
      if (caption[field].length > 0) have += weight;
    }
    return have / all;
  };
  const corpus = corporaOf(index)(language);
  corpus.hold(new Set(others));
  const near = within(NEIGHBOUR_CHARACTERS, [...neighbours.keys()]);
  return {
    corpus,
    picture: new AdaptedLanguageModel(
      corpus,
      near.map((text) => ({ text, weight: neighbours.get(text) ?? 0 })),
    ),
    habits:
      others.length > 0
        ? { sentences: share('sentences'), keywords: share('keywords') }
        : { sentences: 0, keywords: 0 },
  };
}

/** Its corpus is empty where no other item has a reviewed sentence in the language. It holds until the next call. */
export function sentenceModelFor(index: CollectionIndex, file: string, language: string) {
  const state = statesOf(index.ranking, index)(language);
  if (state.last?.file !== file) state.last = { file, model: modelOf(index, file, language) };
  return state.last.model;
}
