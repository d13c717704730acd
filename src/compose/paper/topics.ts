import { tally } from '../../captions/grouping';
import { nearestCentre, spread, sumOfSquares } from '../../math/index';
import type { Keywords } from './extractive';
import { inferTopics, probabilityOf, sampleTopics } from './lda';

/** The paper's number of visual terms. */
const MOST_TERMS = 750;
const REGIONS_PER_TERM = 8;

/** A row of `centres` is a visual term. `weights` has each axis's inverse variance, as their units differ. */
interface Codebook {
  centres: Float32Array[];
  weights: Float32Array;
}

/** MacQueen's online update: in one pass, each region moves its nearest centre towards itself. */
function fitCodebook(all: Float32Array[]): Codebook {
  const width = all[0]?.length ?? 0;
  const regions = all.filter((region) => region.length === width);
  const count = Math.min(MOST_TERMS, Math.ceil(regions.length / REGIONS_PER_TERM));
  const weights = Float32Array.from({ length: width }, (_, axis) => {
    const scatter = sumOfSquares(regions, axis);
    return scatter > 1e-12 ? regions.length / scatter : 0;
  });
  const codebook = { centres: spread(regions, count).map((region) => region.slice()), weights };
  const sizes = new Uint32Array(count).fill(1);
  for (const region of regions) {
    const term = nearestCentre(region, codebook.centres, weights);
    const centre = codebook.centres[term];
    sizes[term]++;
    for (let axis = 0; axis < width; axis++) centre[axis] += (region[axis] - centre[axis]) / sizes[term];
  }
  return codebook;
}

/** The visual term of each region. Regions of another length than the codebook's are skipped. */
export function quantise(codebook: Codebook, regions: Float32Array[]): number[] {
  if (codebook.centres.length === 0) return [];
  return regions
    .filter((region) => region.length === codebook.weights.length)
    .map((region) => nearestCentre(region, codebook.centres, codebook.weights));
}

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
