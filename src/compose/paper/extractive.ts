import { tally } from '../../captions/grouping';
import { sum } from '../../math/index';
import type { ArticleSentence } from '../article/text';

/** Terms with their probabilities, which need not add up to 1. */
export type Keywords = Map<string, number>;

type Similarity = (counts: Map<string, number>, keywords: Keywords) => number;

/** The share of a sentence's distribution that is spread evenly over the keywords, to keep KL finite. */
const SMOOTHING = 0.1;
const FINISHED = /\p{Sentence_Terminal}["'”’)\]]*$/u;

const similarities = {
  overlap(counts, keywords) {
    const shared = [...counts.keys()].filter((term) => keywords.has(term)).length;
    return shared / (counts.size + keywords.size - shared);
  },
  cosine(counts, keywords) {
    const product = sum([...counts].map(([term, count]) => count * (keywords.get(term) ?? 0)));
    return product / Math.hypot(...counts.values()) / Math.hypot(...keywords.values());
  },
  kl(counts, keywords) {
    const length = sum([...counts.values()]);
    return -sum(
      [...keywords].map(([term, p]) => {
        const q = ((1 - SMOOTHING) * (counts.get(term) ?? 0)) / length + SMOOTHING / keywords.size;
        return p * Math.log(p / q);
      }),
    );
  },
} satisfies Record<string, Similarity>;

export function normalised(keywords: Keywords): Keywords {
  const likely = [...keywords].filter(([, weight]) => weight > 0);
  const total = sum(likely.map(([, weight]) => weight));
  return new Map(likely.map(([term, weight]) => [term, weight / total]));
}

/** The different sentences that have a keyword, closest first. Headings and other fragments are left out. */
export function closestSentences(
  measure: keyof typeof similarities,
  sentences: ArticleSentence[],
  keywords: Keywords,
): ArticleSentence[] {
  const distribution = normalised(keywords);
  return [...new Map(sentences.map((sentence) => [sentence.text, sentence])).values()]
    .filter(({ text }) => FINISHED.test(text))
    .map((sentence) => ({ sentence, counts: tally(sentence.tokens.flatMap(({ term }) => term ?? [])) }))
    .filter(({ counts }) => counts.size > 1 && [...counts.keys()].some((term) => distribution.has(term)))
    .map(({ sentence, counts }) => ({ sentence, score: similarities[measure](counts, distribution) }))
    .sort((a, b) => b.score - a.score)
    .map(({ sentence }) => sentence);
}
