/** Sentences taken from the captions of similar items. */
import { captionIn, type Entry } from '../../captions/entry';
import { sentenceTerms } from '../../captions/index';
import { qualified } from '../../captions/language';
import {
  type CaptionedNeighbour,
  proposeSentences,
  type SentenceProposal,
} from '../../compose/picture/index';
import { wordsOf } from '../../compose/picture/words';
import { type Brief, isAllKnown, saysUnwanted } from '../../compose/writing/brief';
import { borrowedConfidence, type PictureFit } from '../../compose/writing/checks';
import { specificsIn } from '../../compose/writing/clauses';
import type { CollectionIndex } from '../collection-index';
import type { QueryContext } from '../query-context';
import { starterWords } from '../starter-words/index';
import { givenTerms, reviewedNeighbours } from './briefing';

/** Some will not begin as typed, or fail the checks. */
const SPARE_CANDIDATES = 5;
/** More likely true than false. */
const BORNE_OUT = 0.5;
/** A later sentence of a paragraph is no caption by itself. */
const REFERS_BACK = /^(?:it|its|he|she|they|his|her|their|below|above|overall)\b/i;

/** The other items near one that have sentences in a language, and are not waiting for a review. */
export function neighboursOf(
  index: CollectionIndex,
  file: string,
  language = index.collection.vocabulary.languages()[0] ?? '',
): CaptionedNeighbour[] {
  return reviewedNeighbours(index, file).flatMap(({ entry, weight, cosine }) => {
    const { sentences } = captionIn(entry, language);
    return sentences.length === 0 ? [] : { file: entry.file, sentences, weight, cosine };
  });
}

/** The neighbours' sentences and splices of them, best first, with no check against the item itself. */
export function borrowedSentences(
  { collections }: QueryContext,
  entry: Entry,
  brief: Brief,
  refuses = (_text: string) => false,
): SentenceProposal[] {
  const { language, typed, top } = brief;
  const index = collections.at(entry.file);
  const { ranking } = index;
  const chances = ranking.scores(entry.file, givenTerms(index, entry, language));
  return proposeSentences(neighboursOf(index, entry.file, language), {
    top: top + SPARE_CANDIDATES,
    chanceOf: (word) => chances[ranking.idOf(qualified(word, language))] || undefined,
    isUnwanted: (text) =>
      !text.startsWith(typed) || refuses(text) || saysUnwanted(text.slice(typed.length), brief),
  });
}

/** A first word has a capital anyway, so it is taken for a name unless it looks like an English word. */
function opensWithName(text: string, brief: Brief): boolean {
  const key = wordsOf(text).at(0)?.key ?? '';
  if (!/^\p{Lu}/u.test(text) || !sentenceTerms(text).includes(key) || brief.isKnown(key)) return false;
  return !starterWords().find(key) && !/(?:ing|ed|ly|men|children|people)$/.test(key);
}

function isAnothersOwn(text: string, brief: Brief): boolean {
  const { isEnglish, isParagraph } = brief.style;
  if (specificsIn(text, isEnglish).some((specific) => !isAllKnown(specific.text, brief))) return true;
  return isEnglish && (opensWithName(text, brief) || (isParagraph && REFERS_BACK.test(text)));
}

/**
 * Those that the picture bears out: by its meaning, or without the word model by the neighbours' agreement. A nearly
 * identical picture's are enough in themselves, and they are the only ones to compete with a writer's.
 */
export async function borneOutSentences(
  context: QueryContext,
  entry: Entry,
  brief: Brief,
  { fitOf, onlyFromTwins }: { fitOf: PictureFit; onlyFromTwins: boolean },
): Promise<SentenceProposal[]> {
  const proposals = borrowedSentences(context, entry, brief, (text) => isAnothersOwn(text, brief)).filter(
    ({ sameness }) => !onlyFromTwins || sameness >= BORNE_OUT,
  );
  const checked = await Promise.all(
    proposals.map(async (proposal) => {
      const cosine = await fitOf(proposal.text);
      if (cosine === undefined) return proposal;
      return { ...proposal, confidence: Math.max(proposal.sameness, borrowedConfidence(cosine)) };
    }),
  );
  return checked.filter(({ confidence }) => confidence >= BORNE_OUT);
}
