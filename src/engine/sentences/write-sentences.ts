import { captionIn, mergeCaptions, restated } from '../../captions/entry';
import { sentenceTerms, termOf } from '../../captions/index';
import { qualified } from '../../captions/language';
import {
  type CaptionedNeighbour,
  proposeSentences,
  type SentenceProposal,
} from '../../compose/picture/index';
import { phrasesOf } from '../../compose/picture/words';
import type { CallOptions } from '../../protocol/calls';
import type { CheckedProposal, WritingWishes } from '../../protocol/sentences';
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

export interface SentenceRequest extends WritingWishes {
  top: number;
  /** Every candidate begins with it. */
  typed?: string;
  /** For a text that is no caption, such as alt text. The collection's style and trigger word then do not apply. */
  task?: WritingTask;
  /** Text that is known to be about the picture. Its names, numbers and quotations may be written. */
  known?: string;
  /** Leaves a candidate out. */
  refuses?(text: string): boolean;
}

export interface WritingTask {
  /** What the built-in model is asked. It follows only short, plain instructions. */
  instruction: string;
  /** What a caption server is asked, if that is more. */
  serverInstruction?: string;
  /** Ways to begin the built-in model's answer, such as "A map of". It takes those that the picture bears out. */
  openings?: string[];
}

/** Writes sentences about an item and checks them against its picture. The best come first. */
export async function writeSentences(
  context: QueryContext,
  path: string,
  { top, typed = '', refuses }: SentenceRequest,
  _call: CallOptions = {},
): Promise<CheckedProposal[]> {
  await indexNow(context, context.collections.items.named(path));
  return descriptionsOf(context, path, top + SPARE_CANDIDATES)
    .filter(({ text }) => text.startsWith(typed) && !refuses?.(text))
    .slice(0, top);
}

const SPARE_CANDIDATES = 10;
