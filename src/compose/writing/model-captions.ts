/** Captions from the built-in model: a beam of first sentences, checked, and for a paragraph continued. */
import { ENDS_IN_STOP } from '../../captions/text/grammar';
import { hasLoop, isRefusal, isUnfinished } from '../../captions/text/prose-faults';
import { sentenceTerms } from '../../captions/text/sentence-terms';
import { diverseTop, mean, sum } from '../../math/index';
import { capitalised } from '../completion/tokens';
import { keysOf, stemOf, wordsOf } from '../picture/words';
import {
  type AnswerHypothesis,
  hypothesisOf,
  meanScore,
  type SentenceSearch,
  searchSentence,
} from './beam-search';
import { type Brief, isAllKnown, saysUnwanted } from './brief';
import { bearsOut, byConfidence, type Desk, modelConfidence, type WrittenCaption } from './checks';
import { cutBefore, sentencesIn, specificsIn } from './clauses';
import { steeringFor } from './steering';
import { INSTRUCTIONS, type PictureModel } from './writers';

/** A sentence of more words than this is no short caption. */
const SHORT_WORDS = 14;
/** Left to itself, the model begins with "In this image we can see", or with a title. */
const OPENINGS = ['A', 'An', 'Two', 'Three', 'Four', 'Several', 'People'];

const WIDTH = 4;
/** The word model checks this many first sentences. */
const CHECKED = 4;
/** The most paragraphs that are written at once. */
const PARAGRAPHS = 3;
const PARAGRAPH_SENTENCE_WORDS = 16;
/** A paragraph ends once this many of its sentences have been dropped. */
const MOST_DROPPED = 4;
const MOST_KEYWORDS = 8;
/** A name, number or quotation is written only if the model gives the whole of it this probability. */
const SURE_OF_SPECIFIC = 0.3;
/** A sentence under this share of its length is offered only if there is none longer. */
const TOO_SHORT = 0.6;
/** Each later sentence leaves a paragraph this share of its confidence: about one in five has a false detail. */
const LATER_SENTENCE = 0.8;

function instructionFor({ task, keywords, instruction }: Brief, usual: string): string {
  const shown = keywords.length > 0 ? `It shows: ${keywords.slice(0, MOST_KEYWORDS).join(', ')}.` : '';
  return [task?.instruction ?? usual, shown, instruction].filter(Boolean).join(' ');
}

/** The ways that the answer may begin, as the model spells them. */
function openingsFor({ typed, task, style }: Brief): string[] {
  const given = typed || style.opening;
  const openings = given ? [given] : (task?.openings ?? OPENINGS).map((opening) => `${opening.trimEnd()} `);
  return openings.map((opening) => ` ${capitalised(opening)}`);
}

/** What all the openings share is given to the model at once, but for its last word, which a token may go on with. */
function beginningOf(model: PictureModel, openings: string[]): AnswerHypothesis {
  const [first] = openings;
  let shared = 0;
  while (shared < first.length && openings.every((opening) => opening[shared] === first[shared])) shared++;
  const text = first.slice(0, shared).replace(/ ?[a-z]*$/i, '');
  const finished = sentencesIn(text).filter((sentence) => ENDS_IN_STOP.test(sentence));
  return hypothesisOf(model, text, finished.join('').length);
}

/** The model's log probability of the tokens that overlap a part of the answer. */
function logProbabilityOf({ steps }: AnswerHypothesis, start: number, end: number): number {
  const within = steps.filter((step, at) => step.end > start && (steps[at - 1]?.end ?? 0) < end);
  return sum(within.map(({ logProbability }) => logProbability));
}

/** A hypothesis's last sentence, cut before lettering that the model is unsure of. Undefined if it is no good. */
function soundSentence(hypothesis: AnswerHypothesis, brief: Brief): string | undefined {
  const { text, start } = hypothesis;
  const typedEnd = brief.typed ? brief.typed.length + 1 - start : 0;
  const whole = text.slice(start).trimEnd();
  const unsure = specificsIn(whole).find((specific) => {
    if (specific.end <= typedEnd || isAllKnown(specific.text, brief)) return false;
    const marks = Number(specific.isQuoted);
    const [from, to] = [start + specific.start + marks, start + specific.end - 2 * marks];
    return Math.exp(logProbabilityOf(hypothesis, from, Math.max(to, from + 1))) < SURE_OF_SPECIFIC;
  });
  const sentence = unsure ? cutBefore(whole, unsure.start) : whole;
  if (!sentence || sentence.length < typedEnd || sentence.includes('\ufffd')) return undefined;
  const isFaulty = isUnfinished(sentence) || hasLoop(sentence) || isRefusal(sentence);
  if (isFaulty || saysUnwanted(sentence.slice(Math.max(0, typedEnd)), brief)) return undefined;
  return ENDS_IN_STOP.test(sentence) ? sentence : `${sentence}.`;
}

function surpriseAt(hypothesis: AnswerHypothesis, text: string, { typed }: Brief): number {
  const terms = new Set(sentenceTerms(text));
  const words = wordsOf(text).filter(
    ({ key, end }) => terms.has(key) && end > Math.max(hypothesis.start, typed.length + 1),
  );
  return -sum(words.map(({ start, end }) => logProbabilityOf(hypothesis, start, end)));
}

/** The same for "A man is running" and "A man runs". */
const claimsOf = (text: string) => sentenceTerms(text).map(stemOf).join(' ');

/** Those of the beam's sentences that are sound, best first. */
async function checked(found: AnswerHypothesis[], brief: Brief, { fitOf }: Desk): Promise<WrittenCaption[]> {
  const sound = found.flatMap((hypothesis) => {
    const sentence = soundSentence(hypothesis, brief);
    const text = hypothesis.text.slice(0, hypothesis.start) + sentence;
    return sentence ? { hypothesis, text, claims: claimsOf(text) } : [];
  });
  const { isParagraph, words } = brief.length;
  const long = sound.filter(({ text }) => isParagraph || keysOf(text).length >= TOO_SHORT * words);
  const different = diverseTop(long.length > 0 ? long : sound, CHECKED, ({ claims }, better) =>
    better.some((each) => each.claims === claims),
  );
  const wordings = found.map(({ text }) => new Set(keysOf(text)));
  const ranked = await Promise.all(
    different.map(async ({ text, hypothesis }) => {
      const shares = sentenceTerms(text).map((term) => mean(wordings.map((keys) => Number(keys.has(term)))));
      const evidence = {
        fit: await fitOf(text),
        surprise: surpriseAt(hypothesis, text, brief),
        agreement: mean(shares),
        likelihood: meanScore(hypothesis),
      };
      return { text, confidence: modelConfidence(evidence) };
    }),
  );
  return ranked.sort(byConfidence);
}

function saysSomethingNew(sentence: string, before: string): boolean {
  const said = new Set(keysOf(before).map(stemOf));
  const terms = sentenceTerms(sentence);
  return 2 * terms.filter((term) => !said.has(stemOf(term))).length >= Math.max(1, terms.length);
}

/** Adds sentences until each caption is long enough. A false one stays in the model's answer, but not in ours. */
async function continued(firsts: WrittenCaption[], search: SentenceSearch, brief: Brief, desk: Desk) {
  const paragraphs = firsts.map((first) => ({ ...first, first, answer: first.text, dropped: 0 }));
  const isShort = ({ text, dropped }: (typeof paragraphs)[number]) =>
    dropped < MOST_DROPPED && keysOf(text).length + PARAGRAPH_SENTENCE_WORDS / 2 < brief.length.words;
  for (let open = paragraphs.filter(isShort); open.length > 0; open = open.filter(isShort)) {
    const [shown] = open;
    const found = await searchSentence(
      open.map(({ answer }) => hypothesisOf(search.model, answer, answer.length)),
      {
        ...search,
        instruction: instructionFor(brief, INSTRUCTIONS.long),
        openings: [],
        width: 1,
        onStep: ({ text, start }) => {
          if (shown === paragraphs[0]) desk.onDraft((shown.text + text.slice(start)).trimStart());
        },
      },
    );
    for (const [at, paragraph] of open.entries()) {
      const [hypothesis] = found[at];
      const sentence = hypothesis && soundSentence(hypothesis, brief);
      const isNew = sentence && saysSomethingNew(sentence, paragraph.text);
      if (isNew && (await bearsOut(desk.fitOf, paragraph.first.text, sentence))) {
        paragraph.text += sentence;
        paragraph.confidence *= LATER_SENTENCE;
      } else paragraph.dropped++;
      if (!hypothesis || hypothesis.hasEnded) paragraph.dropped = MOST_DROPPED;
      else paragraph.answer = hypothesis.text;
    }
  }
  // By their whole confidence, those that broke off early would lead.
  return paragraphs.map(({ text, confidence, first }) => ({
    text,
    confidence,
    firstConfidence: first.confidence,
  }));
}

/** The same picture and brief give the same captions, best first. */
export async function captionsByModel(
  model: PictureModel,
  brief: Brief,
  desk: Desk,
): Promise<WrittenCaption[]> {
  const { length, top } = brief;
  const sentenceWords = length.isParagraph ? PARAGRAPH_SENTENCE_WORDS : length.words;
  const isLongSentence = !length.isParagraph && length.words > SHORT_WORDS;
  const openings = openingsFor(brief);
  const search: SentenceSearch = {
    model,
    // Asked for detail, the model begins vaguely. Asked for a caption, it names the subject.
    instruction: instructionFor(brief, INSTRUCTIONS[isLongSentence ? 'sentence' : 'short']),
    steering: steeringFor(brief, sentenceWords),
    openings,
    width: WIDTH,
    mostTokens: 3 * sentenceWords + 20,
    fewestTokens: length.isParagraph ? 0 : TOO_SHORT * sentenceWords + 2,
    signal: desk.signal,
    onStep: ({ text }) => desk.onDraft(text.trimStart()),
  };
  const [found] = await searchSentence([beginningOf(model, openings)], search);
  const firsts = await checked(found, brief, desk);
  const captions = length.isParagraph
    ? await continued(firsts.slice(0, Math.min(top, PARAGRAPHS)), search, brief, desk)
    : firsts;
  return captions.map((caption) => ({ ...caption, text: caption.text.trimStart() }));
}
