import model from 'wink-eng-lite-web-model';
import winkNLP, { type ItemSentence, type ItsFunction, type WinkMethods } from 'wink-nlp';
import type { Document } from '../../captions/documents/document';

interface TaggedToken {
  text: string;
  /** Its universal part of speech. */
  tag: string;
  /** Set for a content word: its stem, in lower case. */
  term?: string;
}

export interface ArticleSentence {
  /** As the document has it. */
  text: string;
  /** Which of the document's blocks it is in. Headings count. */
  block: number;
  tokens: TaggedToken[];
}

/** A caption, with the document's sentences that it came from. */
export type ArticleCaption = { text: string; sources: string[] };

let english: WinkMethods | undefined;
const analysed = new WeakMap<Document['blocks'][number], ArticleSentence[]>();

export function analyse(document: Document, wanted = (_block: number) => true): ArticleSentence[] {
  return document.blocks.flatMap((block, index) => {
    if (!wanted(index)) return [];
    // Chinese and Japanese have full stops of their own, which the English model does not know.
    const sentences =
      analysed.get(block) ?? block.text.split(/(?<=[。！？])/).flatMap((text) => sentencesOf(text, index));
    analysed.set(block, sentences);
    return sentences;
  });
}

export function sentencesOf(text: string, block = 0): ArticleSentence[] {
  english ??= winkNLP(model, ['sbd', 'pos']);
  const { its } = english;
  const sentences: ArticleSentence[] = [];
  english
    .readDoc(text)
    .sentences()
    .each((sentence: ItemSentence) => {
      const tokens = sentence.tokens();
      const tags = tokens.out(its.pos);
      // The package declares this one with arguments that it does not need.
      const stems = tokens.out(its.stem as ItsFunction<string>);
      const stops = tokens.out(its.stopWordFlag);
      sentences.push({
        text: sentence.out().trim(),
        block,
        tokens: tokens.out().map((text, at) => ({
          text,
          tag: tags[at],
          term: !stops[at] && /^[\p{L}\p{N}]/u.test(text) ? stems[at].toLowerCase() : undefined,
        })),
      });
    });
  const whole: ArticleSentence[] = [];
  for (const sentence of sentences.filter(({ text }) => text !== '')) {
    const last = whole.at(-1);
    if (last && runsOn(last.text, sentence.text)) {
      last.text += ` ${sentence.text}`;
      last.tokens = last.tokens.concat(sentence.tokens);
    } else whole.push(sentence);
  }
  return whole;
}

/** Whether the model has ended a sentence inside brackets, or at an abbreviation or a quotation's end. */
function runsOn(text: string, next: string): boolean {
  const end = text.slice(-100);
  if (/\([^)]*$/.test(end) && /^[^(]*\)/.test(next)) return true;
  if (/\b(?:figs?|abb|no|vol|pp?|ca?|approx)\.$/i.test(end) && /^\d/.test(next)) return true;
  return /(?:\b\p{L}{1,4}\.|[!?”"])$/u.test(end) && /^[\p{Ll},;(]/u.test(next);
}

export const termsIn = (sentences: Pick<ArticleSentence, 'tokens'>[]) =>
  sentences.flatMap(({ tokens }) => tokens.flatMap(({ term }) => term ?? []));

export const termsOf = (text: string) => termsIn(sentencesOf(text));
