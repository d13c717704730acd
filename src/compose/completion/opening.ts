import { wordingOf } from '../../captions/text/wording';
import { EDGE, type SentenceCorpus } from './corpus';
import { isCapitalised, isWord, tokensOf } from './tokens';

interface OpeningContext {
  /** The captions around this item have keywords beside their sentences. */
  hasKeywords: boolean;
  /** What this caption has already. */
  followsSentence: boolean;
  followsKeyword: boolean;
}

/** Whether a text too short to read as a sentence is the start of one, in a collection of sentences. */
export function opensSentence(corpus: SentenceCorpus, begun: string, context: OpeningContext): boolean {
  const { hasKeywords, followsSentence, followsKeyword } = context;
  const pieces = begun.split(/[,;，、]/);
  const tokens = tokensOf(pieces[0]).filter(isWord);
  const isListed = pieces.length > 1;
  if (isListed && hasKeywords) return false;
  const opener = corpus.words[corpus.idOf(tokens[0] ?? '')];
  const hasFirstWord = tokens.length > 1 || /\S\s/.test(pieces[0]);
  const opensAsOthersDo = hasFirstWord && opener?.before.has(EDGE) === true;
  if (opensAsOthersDo && (!isListed || wordingOf(pieces[0]).opener)) return true;
  if (corpus.capitalises && isCapitalised(begun))
    return hasFirstWord || !(isListed || (hasKeywords && followsSentence));
  if (isListed) return false;
  if (followsSentence) return !hasKeywords && !followsKeyword && (begun === '' || !corpus.capitalises);
  return hasKeywords ? !hasFirstWord : !followsKeyword;
}
