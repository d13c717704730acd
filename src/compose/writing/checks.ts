/** How sure we are of a sentence, from the picture's meaning and from what its writer made of it. */
import type { CheckedProposal } from '../../protocol/sentences';
import { sigmoid } from '../../suggest/ranking/logistic';
import { wordsOf } from '../picture/words';

/** The cosine of a text's meaning with the picture's. Undefined without the word model. */
export type PictureFit = (text: string) => Promise<number | undefined>;

/** A caption before it gets its lead, its first letter and its stop. It begins with what was typed. */
export type WrittenCaption = Pick<CheckedProposal, 'text' | 'confidence' | 'firstConfidence'>;

export const byConfidence = (a: WrittenCaption, b: WrittenCaption) => b.confidence - a.confidence;

/** What a writer may use and tell while it writes. */
export interface Desk {
  fitOf: PictureFit;
  signal?: AbortSignal;
  onDraft(text: string): void;
}

/** The word model reads 64 tokens. */
const READABLE_WORDS = 36;

/** As much of a text as the word model reads. */
export const readablePart = (text: string) => text.slice(0, wordsOf(text).at(READABLE_WORDS)?.start);

/** That of a true sentence, as a rule. Another picture's sentence has about 0.03, and a look-alike's 0.09. */
const USUAL_FIT = 0.14;

export interface SentenceEvidence {
  fit?: number;
  /** The writing model's surprise at the sentence's content words, in nats and in all. */
  surprise: number;
  /** The mean share of the other candidates that have each of those words. */
  agreement: number;
  /** Its steered log probability for each token. */
  likelihood: number;
}

/** A closer fit than this comes from lettering or rich detail, and says nothing more for the rest. */
const BEST_FIT = 0.17;

/**
 * The chance that nothing in one of the built-in model's sentences is false. The weights were set by hand, beside a
 * few training pictures of Flickr8k and logos.
 */
export function modelConfidence({
  fit = USUAL_FIT,
  surprise,
  agreement,
  likelihood,
}: SentenceEvidence): number {
  return sigmoid(
    1.4 + 30 * (Math.min(fit, BEST_FIT) - USUAL_FIT) - 0.2 * surprise + 0.8 * agreement + 2 * likelihood,
  );
}

/** For an answer that nothing could compare with the picture: about how often a small model is right. */
const UNCHECKED = 0.65;

/** A server's model is taken to be good, so only a poor fit counts against it. */
export const serverConfidence = (fit?: number) =>
  fit === undefined ? UNCHECKED : Math.min(0.85, sigmoid(1.5 + 35 * (fit - USUAL_FIT)));

/** A borrowed sentence was chosen for a look-alike, so it must fit better than most true ones. */
export const borrowedConfidence = (fit: number) => sigmoid(60 * (fit - USUAL_FIT - 0.01));

/** A later sentence says too little to be checked alone. It is false if the caption fits this much worse with it. */
const MOST_LOSS = 0.02;

/** Whether the picture bears out a later sentence of a caption that begins with `first`. */
export async function bearsOut(fitOf: PictureFit, first: string, sentence: string): Promise<boolean> {
  const subject = first.slice(0, wordsOf(first).at(READABLE_WORDS / 2)?.start).trimEnd();
  const [without, withIt] = await Promise.all([fitOf(subject), fitOf(`${subject} ${sentence.trim()}`)]);
  return without === undefined || withIt === undefined || withIt >= without - MOST_LOSS;
}
