import model from 'wink-eng-lite-web-model';
import winkNLP, { type ItemSentence, type WinkMethods } from 'wink-nlp';
import type { Document } from '../../captions/document';

export interface Token {
  text: string;
  /** Its universal part of speech. */
  tag: string;
  /** Set for a content word: its stem, in lower case. */
  term?: string;
}

export interface Sentence {
  /** As the document has it. */
  text: string;
  /** Which of the document's blocks it is in. Headings count. */
  block: number;
  tokens: Token[];
}

let english: WinkMethods | undefined;
const analysed = new WeakMap<Document['blocks'][number], Sentence[]>();

export function analyse(document: Document, wanted = (_block: number) => true): Sentence[] {
  return document.blocks.flatMap((block, index) => {
    if (!wanted(index)) return [];
    // Chinese and Japanese have full stops of their own, which the English model does not know.
    const sentences =
      analysed.get(block) ?? block.text.split(/(?<=[。！？])/).flatMap((text) => sentencesOf(text, index));
    analysed.set(block, sentences);
    return sentences;
  });
}

export function sentencesOf(text: string, block = 0): Sentence[] {
  english ??= winkNLP(model, ['sbd', 'pos']);
  const { its } = english;
  const sentences: Sentence[] = [];
  english
    .readDoc(text)
    .sentences()
    .each((sentence: ItemSentence) => {
      const tokens = sentence.tokens();
      const tags = tokens.out(its.pos);
      const stems = tokens.out(its.stem);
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
  return sentences.filter(({ text }) => text !== '');
}

/** The terms of a text's content words, in order. */
export function termsOf(text: string): string[] {
  return sentencesOf(text).flatMap(({ tokens }) => tokens.flatMap(({ term }) => term ?? []));
}
