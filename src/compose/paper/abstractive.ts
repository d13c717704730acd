import { diverseTop, sum } from '../../math/index';
import type { ArticleCaption, ArticleSentence } from '../article/text';
import { closestSentences, type Keywords, normalised } from './extractive';
import { advance, chunksOf, isWhole, joined, mayFollow, type Parse, type Phrase, wordsOf } from './grammar';
import {
  type ArticleCorpus,
  formsOf,
  intern,
  type LanguageModel,
  languageModel,
  readCorpus,
  STOP,
} from './language-model';

/** The paper's beam size. */
const BEAM = 500;

interface BeamStep extends Phrase {
  /** Its words in the language model. */
  forms: number[];
  /** The words and terms that a caption may not repeat. */
  once: string[];
  /** The log odds of its keywords. */
  gain: number;
}

interface BeamProblem {
  steps: BeamStep[];
  model: LanguageModel;
  /** The log score of one step after another, or −∞ if that is not allowed. */
  joint(left: BeamStep, right: BeamStep): number;
  mostSteps: number;
  mostWords: number;
}

interface Hypothesis {
  steps: BeamStep[];
  forms: number[];
  parse: Parse;
  score: number;
}

/** Every well-formed caption that the beam meets, scored with its full stop. */
function beamSearch({ steps, model, joint, mostSteps, mostWords }: BeamProblem): Hypothesis[] {
  const successors = new Map(
    steps.map((left) => [
      left,
      steps.map((step) => ({ step, link: joint(left, step) })).filter(({ link }) => Number.isFinite(link)),
    ]),
  );
  const openers = steps.map((step) => ({ step, link: 0 }));
  const fluency = (before: number[], forms: number[]) => {
    let a = before.at(-2) ?? STOP;
    let b = before.at(-1) ?? STOP;
    let total = 0;
    for (const form of forms) {
      total += model.logProbability(a, b, form);
      a = b;
      b = form;
    }
    return total;
  };
  const finished: Hypothesis[] = [];
  let beam: Hypothesis[] = [{ steps: [], forms: [], parse: { hasVerb: false }, score: 0 }];
  for (let length = 0; length < mostSteps; length++) {
    const extensions = [];
    for (const path of beam) {
      const used = new Set(path.steps.flatMap(({ once }) => once));
      for (const { step, link } of successors.get(path.steps[length - 1]) ?? openers) {
        const words = path.forms.length + step.forms.length;
        if (words > mostWords || !mayFollow(path.parse, step) || step.once.some((key) => used.has(key)))
          continue;
        const score = path.score + step.gain + link + fluency(path.forms, step.forms);
        extensions.push({ path, step, score, perWord: score / words });
      }
    }
    beam = extensions
      .sort((a, b) => b.perWord - a.perWord)
      .slice(0, BEAM)
      .map(({ path, step, score }) => ({
        steps: [...path.steps, step],
        forms: [...path.forms, ...step.forms],
        parse: advance(path.parse, step),
        score,
      }));
    for (const path of beam) {
      if (isWhole(path.parse)) finished.push({ ...path, score: path.score + fluency(path.forms, [STOP]) });
    }
  }
  return finished;
}

/** The paper's number of sentences to compose from. */
const SOURCES = 10;
/** Longer runs are lists or tables, and would make the search slow. */
const MOST_TOKENS = 80;
/** The probability of a word that is no keyword. Not tuned. */
const FLOOR = 0.002;
/** The paper's ranges of length, in words and in phrases, with our Gaussians' deviations. */
const LENGTHS = {
  words: { least: 5, most: 14, deviation: 2, wordsEach: 1, mostWords: 14 },
  phrases: { least: 2, most: 5, deviation: 0.7, wordsEach: 3.5, mostWords: 24 },
};
/** In words, for a collection with no captions. */
const USUAL_LENGTH = 10;

type Unit = keyof typeof LENGTHS;
export type CaptionInput = { sentences: ArticleSentence[]; keywords: Keywords; corpus: ArticleCorpus };

/** Captions put together from the words or the phrases of the sentences closest to the keywords. */
export function composeFrom(
  unit: Unit,
  { sentences, keywords, corpus }: CaptionInput,
  top: number,
): ArticleCaption[] {
  const usable = sentences.filter(({ tokens }) => tokens.length <= MOST_TOKENS);
  const common = new Set(sentences.flatMap(({ tokens }) => tokens.map(({ text }) => text)));
  const probabilities = normalised(keywords);
  const forms = new Map([['.', STOP]]);
  const sourceOf = new Map<BeamStep, string>();
  const seen = new Set<string>();
  for (const sentence of closestSentences('kl', usable, keywords).slice(0, SOURCES)) {
    for (const piece of piecesOf(unit, sentence, common)) {
      const key = JSON.stringify(piece);
      if (!seen.has(key)) sourceOf.set(stepOf(piece, forms, probabilities), sentence.text);
      seen.add(key);
    }
  }
  const steps = [...sourceOf.keys()].filter(
    ({ forms, once }) => forms.length > 0 && new Set(once).size === once.length,
  );
  if (steps.length === 0) return [];

  const read = readCorpus(corpus);
  const document = sentences.map(({ text }) => text);
  const model = languageModel(read, document, [...forms.keys()]);
  const joint = (left: BeamStep, right: BeamStep) => {
    if (unit === 'phrases') return model.logAttachment(left.forms, right.forms);
    return model.follows(left.forms[left.forms.length - 1], right.forms[0]) ? 0 : Number.NEGATIVE_INFINITY;
  };
  const { least, most, deviation, wordsEach, mostWords } = LENGTHS[unit];
  const mean = Math.min(most, Math.max(least, (read.captionLength ?? USUAL_LENGTH) / wordsEach));
  const lengthOf = (path: Hypothesis) => (unit === 'words' ? path.forms : path.steps).length;
  // Scores are scaled to the mean length, or the shortest caption would always be the likeliest.
  const merit = (path: Hypothesis) =>
    (path.score / path.forms.length) * mean * wordsEach - ((lengthOf(path) - mean) / deviation) ** 2 / 2;
  const ranked = beamSearch({ steps, model, joint, mostSteps: most, mostWords })
    .filter((path) => lengthOf(path) >= least && path.steps.some(({ gain }) => gain > 0))
    .sort((a, b) => merit(b) - merit(a));
  return diverseTop(ranked, top, isRepeat).map((path) => ({
    text: `${joined(path.steps).text.replace(/^\p{Ll}(?!\S*\p{Lu})/u, (first) => first.toUpperCase())}.`,
    sources: [...new Set(path.steps.flatMap((step) => sourceOf.get(step) ?? []))],
  }));
}

function piecesOf(unit: Unit, sentence: ArticleSentence, common: Set<string>): Phrase[] {
  return chunksOf(wordsOf(sentence, common)).flatMap(({ governor, nouns }) => {
    const all = governor ? [governor, ...nouns] : nouns;
    return unit === 'words' ? all : [joined(nouns), joined(all)];
  });
}

function stepOf(piece: Phrase, ids: Map<string, number>, keywords: Keywords): BeamStep {
  const forms = formsOf(piece.text).filter((form) => form !== '.');
  const unrepeatable = forms.filter((form) => !/^(?:a|an|the|of)$/.test(form) && !piece.terms.includes(form));
  return {
    ...piece,
    forms: forms.map((form) => intern(ids, form)),
    once: [...piece.terms, ...unrepeatable],
    gain: sum(piece.terms.map((term) => Math.log1p((keywords.get(term) ?? 0) / FLOOR))),
  };
}

/** Whether a hypothesis shares over two thirds of its terms with a better one. */
function isRepeat(path: Hypothesis, better: Hypothesis[]): boolean {
  const { terms } = joined(path.steps);
  const sharedWith = ({ steps }: Hypothesis) =>
    terms.filter((term) => steps.some((step) => step.terms.includes(term)));
  return better.some((other) => 3 * sharedWith(other).length > 2 * terms.length);
}
