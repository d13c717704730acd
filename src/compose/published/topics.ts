import { tally } from '../../captions/grouping';
import { spread } from '../../suggest/item-graph';
import type { Keywords } from './extractive';
import { inferTopics, probabilityOf, sampleTopics } from './lda';
import { type Codebook, fitCodebook, quantise } from './visual-terms';

/** The paper's two settings. */
const LEAST_OCCURRENCES = 5;
const KEYWORDS = 15;
/** Past these, a fit takes an even sample, which bounds its time. */
const MOST_DOCUMENTS = 1500;
const MOST_WORDS = 300_000;
const MOST_REGIONS = 15_000;

/** A picture's region descriptors, and the content words of its text, with repeats. */
interface Illustrated {
  words: string[];
  regions: Float32Array[];
}

/** Plain data, which survives `structuredClone`. */
export interface TopicModel {
  /** Each word's row in `likelihoods`. The visual terms' rows follow. */
  rows: Map<string, number>;
  codebook: Codebook;
  topics: number;
  likelihoods: Float32Array;
}

/** Topics over words and visual terms together. The same documents give the same model. */
export function fitTopics(documents: Illustrated[]): TopicModel {
  const sample = spread(documents, MOST_DOCUMENTS);
  const share = (most: number) => Math.floor(most / sample.length);
  const frequent = [...tally(sample.flatMap(({ words }) => words))].filter(
    ([, times]) => times >= LEAST_OCCURRENCES,
  );
  const rows = new Map(frequent.map(([word], row) => [word, row]));
  const bounded = sample.map(({ words, regions }) => ({
    words: spread(words, share(MOST_WORDS)),
    regions: spread(regions, share(MOST_REGIONS)),
  }));
  const codebook = fitCodebook(bounded.flatMap(({ regions }) => regions));
  const topics = Math.ceil(2 * Math.sqrt(sample.length));
  const tokens = bounded.map((document) => tokensOf(rows, codebook, document));
  const likelihoods = sampleTopics(tokens, rows.size + codebook.centres.length, topics);
  return { rows, codebook, topics, likelihoods };
}

/** The 15 likeliest words with their probabilities, best first. None, if nothing here is known to the model. */
export function annotate(
  { rows, codebook, topics, likelihoods }: TopicModel,
  picture: Illustrated,
): Keywords {
  const tokens = tokensOf(rows, codebook, picture);
  if (tokens.length === 0) return new Map();
  const shares = inferTopics(likelihoods, topics, tokens);
  const scored = [...rows].map(([word, row]) => [word, probabilityOf(row, likelihoods, shares)] as const);
  return new Map(scored.sort((a, b) => b[1] - a[1]).slice(0, KEYWORDS));
}

function tokensOf(rows: Map<string, number>, codebook: Codebook, { words, regions }: Illustrated): number[] {
  const visual = quantise(codebook, regions).map((term) => rows.size + term);
  return [...words.flatMap((word) => rows.get(word) ?? []), ...visual];
}
