/** The word that a directory's captions are meant to share, and the captions that lack it. */

import { posix } from 'node:path';
import { commonest, commonestText, tally } from '../../../captions/grouping';
import { termOf } from '../../../captions/index';
import { ROLES } from '../../../captions/text/grammar';
import type { Finding } from '../../../protocol/audit';
import { isEnglishWord } from '../../../suggest/audit/dictionary';
import { clipTokens } from '../../process/programs';
import { starterWords } from '../../starter-words/index';
import { finding } from '../finding';
import type { TrainingCaption, TrainingSubset } from './training-set';
import { refusalFault, withoutPreamble } from './wording-faults';

const FEWEST_USES = 4;
/** Lower than where a trigger word is taken for certain, since here some captions are expected to be wrong. */
const SHARE = 2 / 3;
const LONGEST_TRIGGER = 4;
/** CLIP takes about four letters of a rare English word for a token, and two of a made-up one. */
const LETTERS_A_TOKEN = 2.4;
/** The favourites, such as `ohwx` and `sks`, were chosen for being one rare token. */
const UNSAYABLE = /\d|^[^aeiouy]+$|[^aeiouyn][jqx]$|^tok$/;

/** Taggers put these first because they are the surest, and they say what is there or how good it is. */
const STOCK_TAG =
  /^(?:\d\+? ?(?:girl|boy|other)s?|multiple (?:girl|boy|other)s|no humans|(?:solo|male|female)(?: focus)?|masterpiece|\w+ quality|(?:high|absurd)res|(?:score|rating|source)[ :].*|general|sensitive|questionable|explicit|safe|n?sfw|anthro|\d[dk])$/;
/** What captions often say, and the dictionary lacks. */
const STOCK_WORD = /^(?:photorealistic|closeup|anime|monochrome|gr[ae]yscale|screenshot|lineart|\d+)$/;

export interface Trigger {
  /** As most captions spell it. */
  spelling: string;
  /** Whether most captions start with it. Otherwise it stands anywhere, as in "a photo of ohwx". */
  leads: boolean;
  /** How many pieces between commas there are up to it, if it is a keyword near the start. */
  place?: number;
}

const wordsIn = (text: string): string[] => termOf(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
const phraseOf = (text: string) => ` ${wordsIn(text).join(' ')} `;
const piecesOf = (text: string) => text.split(/[,，、\r\n]|\|\|\||\.\s/).map((piece) => piece.trim());

const isOrdinary = (phrase: string) =>
  STOCK_TAG.test(termOf(phrase)) ||
  starterWords().find(phrase) !== undefined ||
  wordsIn(phrase).every(
    (word) => ROLES.has(word) || STOCK_WORD.test(word) || isEnglishWord(word) || starterWords().find(word),
  );

const looksMadeUp = (word: string) =>
  /^(?=.*[a-z])[a-z\d]{3,}$/.test(word) &&
  (UNSAYABLE.test(word) || word.length / clipTokens().countTokens(word) <= LETTERS_A_TOKEN);

const usable = ({ captions }: TrainingSubset): TrainingCaption[] =>
  captions
    .filter(({ text }) => text !== '' && !refusalFault(text))
    .map((caption) => ({ ...caption, text: withoutPreamble(caption.text).trim() }));

export function triggerOf(subset: TrainingSubset): Trigger | undefined {
  const texts = usable(subset).map(({ text }) => text);
  const isUsual = (count: number) => count >= Math.max(FEWEST_USES, SHARE * texts.length);
  // kohya's folders are named for their repeats and their subject, as in `10_ohwx woman`.
  const subject = phraseOf(/^\d+_(.+)/.exec(posix.basename(subset.directory))?.[1] ?? '');

  const openings = texts.map((text) => piecesOf(text)[0]);
  const lead = commonestText(openings.map(phraseOf));
  if (lead && isUsual(lead.count) && wordsIn(lead.value).length <= LONGEST_TRIGGER) {
    const spelling = commonestText(openings.filter((each) => phraseOf(each) === lead.value))?.value ?? '';
    const isSubject = subject === lead.value && !STOCK_TAG.test(termOf(spelling));
    const isSentence = ROLES.has(wordsIn(spelling)[0]);
    if (spelling && !isSentence && (isSubject || !isOrdinary(spelling)))
      return { spelling, leads: true, place: 1 };
  }

  const uses = [...tally(texts.flatMap((text) => [...new Set(wordsIn(text))]))]
    .filter(([, count]) => isUsual(count))
    .sort((a, b) => b[1] - a[1]);
  const opens = (word: string) => isUsual(texts.filter((text) => wordsIn(text)[0] === word).length);
  const isName = (word: string) => subject.includes(` ${word} `) || opens(word);
  const word = uses
    .map(([each]) => each)
    .find((each) => !isOrdinary(each) && (looksMadeUp(each) || isName(each)));
  if (!word) return undefined;
  // It is spelt with whatever is joined to it, as in `ohwx_style`.
  const spellings = texts.flatMap(
    (text) => text.match(/[\p{L}\p{M}\p{N}_-]+/gu)?.find((each) => wordsIn(each).includes(word)) ?? [],
  );
  const spelling = commonestText(spellings)?.value ?? word;
  if (STOCK_TAG.test(termOf(spelling))) return undefined;
  const isIn = (piece: string) => wordsIn(piece).includes(word) && wordsIn(piece).length <= LONGEST_TRIGGER;
  const usual = commonest(texts.map((text) => piecesOf(text).findIndex(isIn) + 1));
  const place = usual && isUsual(usual.count) && usual.value <= LONGEST_TRIGGER ? usual.value : 0;
  return { spelling, leads: opens(wordsIn(spelling)[0]), ...(place > 0 && { place }) };
}

export function triggerFindings(subset: TrainingSubset): Finding[] {
  const trigger = triggerOf(subset);
  if (!trigger) return [];
  const { spelling: term, leads, place } = trigger;
  const captions = usable(subset);
  const placeIn = ({ text }: TrainingCaption) => phraseOf(text).indexOf(phraseOf(term));
  const isKeywordOf = ({ entry }: TrainingCaption) =>
    entry.keywords.some((keyword) => termOf(keyword) === termOf(term));
  // Where it opens sentences, no setting pins it, so a sentence may as well have it further on.
  const mustLead = (caption: TrainingCaption) => leads && (place !== undefined || isKeywordOf(caption));
  const strays = captions.filter((caption) =>
    mustLead(caption) ? placeIn(caption) !== 0 : placeIn(caption) < 0,
  );
  const count = captions.length - strays.length;
  return strays.map((caption) => {
    const { entry, path } = caption;
    const language = entry.languages && (entry.origins.find((each) => each.path === path)?.language ?? '');
    return finding({
      kind: 'trigger word',
      file: entry.file,
      path,
      term,
      score: count / captions.length,
      reason: `“${term}” ${leads && place ? 'leads' : 'is in'} ${count} of the ${captions.length} captions in this folder, but ${placeIn(caption) < 0 ? 'this one lacks it' : 'comes later in this one'}.`,
      fix: {
        label: `Put “${term}” first`,
        edits: [
          {
            files: [entry.file],
            ...(language !== undefined && { language }),
            ...(!isKeywordOf(caption) && { add: [term] }),
            front: [term],
          },
        ],
      },
    });
  });
}
