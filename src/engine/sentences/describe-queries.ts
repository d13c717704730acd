import { captionIn, mergeCaptions, restated } from '../../captions/entry';
import { sentenceTerms, termOf } from '../../captions/index';
import { qualified } from '../../captions/language';
import {
  type CaptionedNeighbour,
  proposeSentences,
  type SentenceProposal,
} from '../../compose/picture/index';
import { phrasesOf } from '../../compose/picture/words';
import type { Describing } from '../../protocol/sentences';
import type { CollectionIndex } from '../collection-index';
import { indexNow } from '../queries/item-queries';
import { languageAt, languageFor } from '../queries/language';
import { unwantedFor } from '../queries/never-suggest';
import type { QueryContext } from '../query-context';

/** The other pictures near an item that have sentences in a language, and are not waiting for a review. */
export function neighboursOf(
  { collection, ranking }: CollectionIndex,
  file: string,
  language = collection.vocabulary.languages()[0] ?? '',
): CaptionedNeighbour[] {
  const { graph, scorer } = ranking;
  const item = graph.objectNode(file);
  if (item === undefined) return [];
  const { links, cosines } = scorer.neighbourhood(item);
  return links.flatMap(([other, weight]) => {
    const entry = collection.entries.get(graph.label(other));
    if (!entry || entry.unreviewed) return [];
    const { sentences } = captionIn(entry, language);
    return sentences.length === 0
      ? []
      : { file: entry.file, sentences, weight, cosine: cosines.get(other) ?? 0 };
  });
}

/** Candidates for an item, best first, each with the confidence that it really describes the picture. */
export function descriptionsOf(context: QueryContext, path: string, top: number): SentenceProposal[] {
  const entry = context.collections.items.named(path);
  const index = context.collections.at(entry.file);
  const { ranking } = index;
  const language = languageFor(context, entry, languageAt(context, path));
  const translations = index.collection.vocabulary.termsIn(restated(entry, mergeCaptions([]), language));
  const chances = ranking.scores(entry.file, translations);
  const unwanted = unwantedFor(context, entry);
  const isUnwanted = (term: string) => unwanted(qualified(term, language));
  return proposeSentences(neighboursOf(index, entry.file, language), {
    top,
    chanceOf: (word) => chances[ranking.idOf(qualified(word, language))] || undefined,
    isUnwanted: (text) => [...sentenceTerms(text), ...phrasesOf(text)].map(termOf).some(isUnwanted),
  });
}

export function describeQueries(context: QueryContext): Describing {
  const { collections } = context;

  return {
    async describe(file, top) {
      await indexNow(context, collections.items.named(file));
      return descriptionsOf(context, file, top).map(({ text, sources }) => ({ text, sources }));
    },
  };
}
