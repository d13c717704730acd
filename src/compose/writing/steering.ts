/** What the collection, the item and the user make of each token that the writing model might write next. */
import { ROLES } from '../../captions/text/grammar';
import { isUnfinished } from '../../captions/text/prose-faults';
import { sentenceTerms } from '../../captions/text/sentence-terms';
import { GRAM_SIZES, keysOf } from '../picture/words';
import type { Steering } from './beam-search';
import type { Brief } from './brief';
import { endsSentence, isInQuotation } from './clauses';

/** In units of log probability. Set by hand, and checked on training pictures of Flickr8k and on logos. */
const WEIGHTS = {
  /** The power to which the collection's probability of a word is raised. */
  collection: 0.4,
  /** Less in a paragraph, whose details the collection would otherwise supply from other pictures. */
  collectionInParagraph: 0.15,
  ownKeyword: 2.5,
  repeatedWord: -1.5,
  /** For a quotation, a name or a number, where the collection's captions do without. */
  specific: -2.5,
  /** For a full stop, by how far the sentence is above or below its length, as a share of that. */
  length: 5,
};
/** A sentence of this share of the usual length is as welcome to end as to go on. */
const LONG_ENOUGH = 0.85;
const REPEATED_PHRASE = 4;

/** Markup, line ends and control characters. */
const NO_PROSE = /[\p{Cc}*#<>|`\\[\]{}_]/u;
/** These begin a guess at what the picture means, or talk of the answer. */
const GUESSING = new Set(
  `suggesting suggests suggest indicating indicates possibly likely perhaps probably might could may overall
  symbolizing symbolizes conveying conveys evoking evokes implying caption`.split(/\s+/),
);
/** Each of these rules out others, so the model's probability for it is its belief. A paragraph has many. */
const DETAILS = new Set(
  'red orange yellow green blue purple pink brown black white gray grey left right two three four five'.split(
    ' ',
  ),
);
const SURE_OF_DETAIL = Math.log(0.35);
const NAME_AT_END = /\s([\p{Lu}\p{N}][\p{L}\p{N}]*)$/u;
const LEADS_TO_LETTERING = /\b(?:says|reads|saying|words?)$/;

/** Steers one sentence of about so many words. */
export function steeringFor(brief: Brief, sentenceWords: number): Steering {
  const { style, length, words, typed } = brief;
  const wanted = new Set(brief.keywords.flatMap((keyword) => sentenceTerms(keyword)));
  const power = length.isParagraph ? WEIGHTS.collectionInParagraph : WEIGHTS.collection;
  const avoidsSpecifics = style.words !== undefined && !style.quotes && !brief.instruction;

  return ({ text: before, start }) => {
    const said = keysOf(before);
    const sentence = before.slice(start).trimStart();
    const isQuoting = isInQuotation(sentence);
    const stopping = WEIGHTS.length * Math.min(1, keysOf(sentence).length / sentenceWords - LONG_ENOUGH);
    const collection = (longer: string) =>
      words && !isQuoting ? power * words.trust * words.ofStep(sentence, longer) : 0;
    const stop = () => (isUnfinished(sentence) ? -Infinity : stopping + collection(`${sentence}.`));

    return (text, logProbability) => {
      if (text === undefined) {
        return sentence === '' || isQuoting ? -Infinity : stop();
      }
      const piece = text.slice(before.length);
      if (text === before || NO_PROSE.test(piece) || /\s\s$/.test(text)) return -Infinity;
      const longer = text.slice(start).trimStart();
      if (sentence === '' && start > 0 && !/^ \p{Lu}/u.test(piece)) return -Infinity;
      if (endsSentence(longer) && !isQuoting) return stop();

      let bias = collection(longer);
      if (avoidsSpecifics && !isQuoting && /["“]/.test(piece)) bias += WEIGHTS.specific;
      // The user's own last word is not ours to judge.
      if (!/[\p{L}\p{N}]$/u.test(piece) || text.length <= typed.length + 1) return bias;
      const keys = keysOf(text);
      const key = keys[keys.length - 1];
      if (GRAM_SIZES.some((size) => brief.isUnwanted(keys.slice(-size).join(' ')))) return -Infinity;
      const phrase = ` ${keys.slice(-REPEATED_PHRASE).join(' ')} `;
      const isNewWord = keys.length > said.length;
      if (isNewWord && keys.length > REPEATED_PHRASE && ` ${said.join(' ')} `.includes(phrase))
        return -Infinity;
      if (isQuoting) return bias;
      const name = NAME_AT_END.exec(longer)?.[1];
      if (name && brief.task?.mayName?.(name) === false) return -Infinity;
      if (start > 0 && DETAILS.has(key) && logProbability < SURE_OF_DETAIL) return -Infinity;
      if (GUESSING.has(key) && !brief.instruction) return -Infinity;

      if (isNewWord && said.includes(key))
        return bias + (ROLES.has(key) || !keysOf(sentence).includes(key) ? 0 : WEIGHTS.repeatedWord);
      if (wanted.has(key)) return bias + WEIGHTS.ownKeyword;
      const isSpecific =
        (sentence !== '' && /^ ?[\p{Lu}\p{N}]/u.test(piece)) || LEADS_TO_LETTERING.test(text);
      return bias + (avoidsSpecifics && isSpecific && !brief.isKnown(key) ? WEIGHTS.specific : 0);
    };
  };
}
