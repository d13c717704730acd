import { sentenceTerms } from '../../captions/index';
import { wordsOf } from './words';

/** A captioned picture near the one to describe. */
export interface Neighbour {
  file: string;
  sentences: string[];
  /** Its learned link, which may be negative. */
  weight: number;
  cosine: number;
}

export interface Description {
  text: string;
  sources: { file: string; text: string }[];
  /** From 0 to 1: how sure it is that the sentence describes the picture. */
  confidence: number;
}

export interface Wishes {
  top: number;
  /** The calibrated chance that a word of a sentence is right for the picture. */
  chanceOf(word: string): number;
  isUnwanted(sentence: string): boolean;
}

/** The neighbours' sentences that agree most with the others, best first. */
export function describePicture(
  neighbours: Neighbour[],
  { top, chanceOf, isUnwanted }: Wishes,
): Description[] {
  const chances = new Map<string, number>();
  const keysOf = (text: string) => wordsOf(text).map(({ key }) => key);
  for (const { sentences, weight } of neighbours)
    for (const key of new Set(sentences.flatMap(keysOf))) chances.set(key, (chances.get(key) ?? 0) + weight);
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
  const sources = neighbours.flatMap(({ file, sentences }) => sentences.map((text) => ({ file, text })));
  return [...new Map(sources.map((source) => [source.text, source])).values()]
    .filter(({ text }) => !isUnwanted(text))
    .map((source) => ({ source, score: mean(keysOf(source.text).map((key) => chances.get(key) ?? 0)) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, top)
    .map(({ source }) => ({
      text: source.text,
      sources: [source],
      confidence: mean(sentenceTerms(source.text).map(chanceOf)),
    }));
}
