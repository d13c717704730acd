import { isCaptioned } from '../../collection/collection';
import type { Entry } from '../../collection/entry';
import { Corpus } from '../../compose/completion/corpus';
import { type NextWord, PictureModel } from '../../compose/completion/picture-model';
import type { Ranking } from '../../suggest/ranking';
import type { Part } from '../part';

/** What the collection says of one item's sentences, its own caption aside. */
export interface SentenceModel {
  corpus: Corpus;
  picture: PictureModel;
  /** The shares of the captions around the item that have sentences, and that have keywords. */
  habits: { sentences: number; keywords: number };
  /** The picture's model for the words last typed. */
  last?: { query: string; next: NextWord };
}

interface State {
  corpus: Corpus;
  ranking: Ranking;
  teachers: Entry[];
  habits: SentenceModel['habits'];
  last?: { file: string; model?: SentenceModel };
}

/** The corpus has the captions last read or saved, up to about 120,000 words. Neighbours count in any case. */
const CORPUS_CHARACTERS = 600_000;
const NEIGHBOUR_CHARACTERS = 40_000;
/** The whole collection's habits weigh this much, where the neighbours' weigh about 1. */
const HABIT_PRIOR = 0.2;

const states = new WeakMap<Part, State>();

const teaches = (entry?: Entry): entry is Entry => !!entry && !entry.unreviewed && isCaptioned(entry);

/** The first that have sentences and fit in so many characters. */
function within(characters: number, entries: Entry[]): Entry[] {
  let left = characters;
  return entries.filter(({ sentences }) => {
    if (sentences.length === 0 || left === 0) return false;
    const length = sentences.reduce((sum, sentence) => sum + sentence.length, 0);
    if (length > characters / 4) return false;
    left = Math.max(0, left - length);
    return true;
  });
}

function stateOf(part: Part): State {
  const known = states.get(part);
  if (known?.ranking === part.ranking) return known;
  const writers: Entry[] = [];
  let [captions, keywords] = [0, 0];
  for (const entry of part.collection.entries.values()) {
    if (!teaches(entry)) continue;
    captions++;
    if (entry.keywords.length > 0) keywords++;
    if (entry.sentences.length > 0) writers.push(entry);
  }
  const state = {
    corpus: known?.corpus ?? new Corpus(),
    ranking: part.ranking,
    habits: { sentences: writers.length / captions, keywords: keywords / captions },
    teachers: within(CORPUS_CHARACTERS, writers.reverse()),
  };
  states.set(part, state);
  return state;
}

/** Those that the picture's learned links favour, heaviest first. */
function neighboursOf({ ranking: { graph, finder }, collection }: Part, file: string): Map<Entry, number> {
  const item = graph.objectNode(file);
  const links = item === undefined ? [] : finder.neighbourhood(item).links;
  const neighbours = new Map<Entry, number>();
  for (const [other, weight] of links.toSorted((a, b) => b[1] - a[1])) {
    const entry = collection.entries.get(graph.label(other));
    if (weight > 0 && other !== item && teaches(entry)) neighbours.set(entry, weight);
  }
  return neighbours;
}

function modelOf(part: Part, { corpus, teachers, habits }: State, file: string): SentenceModel | undefined {
  const others = teachers.filter((entry) => entry.file !== file);
  if (others.length === 0) return undefined;
  const neighbours = neighboursOf(part, file);
  const share = (field: keyof typeof habits) => {
    let [have, all] = [HABIT_PRIOR * habits[field], HABIT_PRIOR];
    for (const [entry, weight] of neighbours) {
      all += weight;
      if (entry[field].length > 0) have += weight;
    }
    return have / all;
  };
  corpus.hold(new Set(others));
  const near = within(NEIGHBOUR_CHARACTERS, [...neighbours.keys()]);
  return {
    corpus,
    picture: new PictureModel(
      corpus,
      near.map((text) => ({ text, weight: neighbours.get(text) ?? 0 })),
    ),
    habits: { sentences: share('sentences'), keywords: share('keywords') },
  };
}

/** Undefined where no other item has a reviewed sentence. It holds until the next call. */
export function sentenceModelFor(part: Part, file: string): SentenceModel | undefined {
  const state = stateOf(part);
  if (state.last?.file !== file) state.last = { file, model: modelOf(part, state, file) };
  return state.last.model;
}
