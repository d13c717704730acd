import type { Caption } from '../../captions/index';
import { AdaptedLanguageModel, type NextWord } from '../../compose/completion/adapted-language-model';
import { SentenceCorpus } from '../../compose/completion/corpus';
import type { Ranking } from '../../suggest/ranking/ranking';
import type { CollectionIndex } from '../collection-index';
import { exampleOf, examplesIn } from './examples';

/** What the collection says of one item's sentences, its own caption aside. */
interface SentenceModel {
  corpus: SentenceCorpus;
  picture: AdaptedLanguageModel;
  /** The shares of the captions around the item that have sentences, and that have keywords. */
  habits: { sentences: number; keywords: number };
  /** The picture's model for the words last typed. */
  last?: { query: string; next: NextWord };
}

interface SentenceModelState {
  corpus: SentenceCorpus;
  ranking: Ranking;
  teachers: Caption[];
  habits: SentenceModel['habits'];
  last?: { file: string; model?: SentenceModel };
}

/** The corpus has the captions last read or saved, up to about 120,000 words. Neighbours count in any case. */
const CORPUS_CHARACTERS = 600_000;
const NEIGHBOUR_CHARACTERS = 40_000;
/** The whole collection's habits weigh this much, where the neighbours' weigh about 1. */
const HABIT_PRIOR = 0.2;

/** One for each language. */
const states = new WeakMap<CollectionIndex, Map<string, SentenceModelState>>();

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

function stateOf(part: CollectionIndex, language: string): SentenceModelState {
  const known = states.get(part)?.get(language);
  if (known?.ranking === part.ranking) return known;
  const { captions, withKeywords, withSentences } = examplesIn(part.collection, language);
  const state = {
    corpus: known?.corpus ?? new SentenceCorpus(),
    ranking: part.ranking,
    habits: { sentences: withSentences.size / captions, keywords: withKeywords / captions },
    teachers: within(CORPUS_CHARACTERS, [...withSentences].reverse()),
  };
  states.set(part, (states.get(part) ?? new Map()).set(language, state));
  return state;
}

/** Those that the picture's learned links favour, heaviest first. */
function neighboursOf(
  { ranking: { graph, finder }, collection }: CollectionIndex,
  file: string,
  language: string,
): Map<Caption, number> {
  const item = graph.objectNode(file);
  const links = item === undefined ? [] : finder.neighbourhood(item).links;
  const neighbours = new Map<Caption, number>();
  for (const [other, weight] of links.toSorted((a, b) => b[1] - a[1])) {
    const caption = exampleOf(collection.entries.get(graph.label(other)), language);
    if (weight > 0 && other !== item && caption) neighbours.set(caption, weight);
  }
  return neighbours;
}

function modelOf(
  part: CollectionIndex,
  { corpus, teachers, habits }: SentenceModelState,
  file: string,
  language: string,
): SentenceModel | undefined {
  const own = exampleOf(part.collection.entries.get(file), language);
  const others = teachers.filter((caption) => caption !== own);
  if (others.length === 0) return undefined;
  const neighbours = neighboursOf(part, file, language);
  const share = (field: keyof typeof habits) => {
    let [have, all] = [HABIT_PRIOR * habits[field], HABIT_PRIOR];
    for (const [caption, weight] of neighbours) {
      all += weight;
      if (caption[field].length > 0) have += weight;
    }
    return have / all;
  };
  corpus.hold(new Set(others));
  const near = within(NEIGHBOUR_CHARACTERS, [...neighbours.keys()]);
  return {
    corpus,
    picture: new AdaptedLanguageModel(
      corpus,
      near.map((text) => ({ text, weight: neighbours.get(text) ?? 0 })),
    ),
    habits: { sentences: share('sentences'), keywords: share('keywords') },
  };
}

/** Undefined where no other item has a reviewed sentence in the language. It holds until the next call. */
export function sentenceModelFor(
  part: CollectionIndex,
  file: string,
  language: string,
): SentenceModel | undefined {
  const state = stateOf(part, language);
  if (state.last?.file !== file) state.last = { file, model: modelOf(part, state, file, language) };
  return state.last.model;
}
