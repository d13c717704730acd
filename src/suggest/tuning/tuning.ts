import { languageOfTerm } from '../../captions/language';
import type { Node } from '../../graph/index';
import { mean, products, ridgeSolver, spread, TopK } from '../../math/index';
import { groupBySenses, hasVectorIn, type ItemGraph, sensesOf, termsOf } from '../item-graph';
import { ItemEmbeddings, MEANING } from '../ranking/embeddings';
import type { LearnedScorer } from '../ranking/learned-ranker';
import { fitLogistic, type LabelledExample } from '../ranking/logistic';
import { fitMeaningSpace } from '../ranking/meaning-space';
import type { Fit, Kernel, Method } from '../ranking/method';
import { NEIGHBOURS, nearestCaptioned } from '../ranking/neighbours';
import { Ranking } from '../ranking/ranking';

/** Captioned items that are near one another, the most central first. The first `scored` are left out in turn. */
interface TuningSample {
  senses: string[];
  items: Node[];
  /** Each item's terms, numbered from 0 within the sample. */
  terms: number[][];
  frequencies: Float64Array;
  /** What one caption adds to a frequency. */
  captionShare: number;
  scored: number;
}

const SAMPLES = 8;
const SCORED_PER_SAMPLE = 50;

/** The weights tried for one sense of a clip, against its others. Some sets are told apart by motion alone, and some never. */
const WEIGHTS = [0.05, 0.3, 1, 3, 20];

const CHOICES: [Exclude<keyof Kernel, 'weights'>, number[]][] = [
  ['whitening', [0, 0.5, 1]],
  ['smoothing', [0, 0.5, 1]],
  ['sharpness', [1, 2, 4]],
  ['ridge', [0.05, 0.2, 0.6]],
];

/**
 * Tries each setting in turn, and takes a change only where leaving captions out shows a gain beyond its
 * standard error. So a handful of captions keeps the starting kernel.
 */
function searchKernel(graph: ItemGraph, method: Method, captioned: Node[]): Kernel {
  const samples = samplesOf(graph, method, captioned);
  const { votes } = new Ranking(graph, method);
  const projectors = samples.map(({ items }) =>
    items.length > 0 ? votes.projectorFor(items[0]) : undefined,
  );
  const cosines = new Map<string, Float32Array[][]>();
  function trial(kernel: Kernel): number[] {
    const key = JSON.stringify([kernel.whitening, kernel.smoothing, kernel.weights]);
    const known =
      cosines.get(key) ??
      samples.map(({ senses, items }, i) => {
        const embeddings = new ItemEmbeddings(graph, senses, method.spreads, kernel, projectors[i]);
        return products(embeddings.ofEach(items));
      });
    cosines.set(key, known);
    return samples.flatMap((sample, i) => leaveOneOut(sample, known[i], kernel));
  }

  let best = { kernel: method.fit.kernel, scores: trial(method.fit.kernel) };
  function consider(change: Partial<Kernel>): void {
    const kernel = { ...best.kernel, ...change };
    const scores = trial(kernel);
    if (clearlyAhead(scores, best.scores)) best = { kernel, scores };
  }
  const weighed = samples.flatMap(({ senses }, i) => [
    ...(senses.length > 1 ? senses : []),
    ...(projectors[i] ? [MEANING] : []),
  ]);
  for (const sense of new Set(weighed))
    for (const weight of WEIGHTS) consider({ weights: { ...best.kernel.weights, [sense]: weight } });
  for (const [setting, values] of CHOICES) {
    if (method.fixedKernel?.[setting] !== undefined) continue;
    const start = best.kernel[setting];
    for (const value of values.filter((other) => other !== start)) consider({ [setting]: value });
  }
  return best.kernel;
}

/** Where captions are few, all are scored: each medium's among the items that share a sense with it. */
function groupsOf(graph: ItemGraph, { spreads, fit }: Method, captioned: Node[]) {
  if (captioned.length <= 1.5 * NEIGHBOURS) {
    return groupBySenses(graph, captioned).map(({ senses, items }) => ({
      senses,
      items: [...new Set([...items, ...captioned.filter(hasVectorIn(graph, senses))])],
      scored: items.length,
    }));
  }
  return spread(captioned, SAMPLES).map((centre) => {
    const senses = sensesOf(graph, centre);
    const embeddings = new ItemEmbeddings(graph, senses, spreads, { ...fit.kernel, smoothing: 0 });
    const items = nearestCaptioned(graph, embeddings, centre, NEIGHBOURS);
    return { senses, items, scored: Math.min(SCORED_PER_SAMPLE, items.length) };
  });
}

function samplesOf(graph: ItemGraph, method: Method, captioned: Node[]): TuningSample[] {
  return groupsOf(graph, method, captioned).map((group) => {
    const numbers = new Map<Node, number>();
    const number = (term: Node) => numbers.get(term) ?? numbers.set(term, numbers.size).size - 1;
    const terms = group.items.map((item) => graph.valuesOf(item, 'terms').map(number));
    const captions = graph.holders('terms');
    const frequencies = Float64Array.from(numbers.keys(), (term) => graph.count(term) / captions);
    return { ...group, terms, frequencies, captionShare: 1 / captions };
  });
}

/** With G = (K + λI)⁻¹, the links that item i would get without its own caption are −G[i] / G[i][i]. */
function leaveOneOut(
  { terms, frequencies, captionShare, scored }: TuningSample,
  cosines: Float32Array[],
  kernel: Kernel,
): number[] {
  const solve = ridgeSolver(cosines, kernel);
  return Array.from({ length: scored }, (_, i) => {
    const row = solve(terms.map((_, j) => Number(i === j)));
    const scores = new Float64Array(frequencies.length);
    let unexplained = 1;
    terms.forEach((held, j) => {
      const weight = j === i ? 0 : -row[j] / row[i];
      unexplained -= weight;
      for (const term of held) scores[term] += weight;
    });
    for (const term of terms[i]) scores[term] -= unexplained * captionShare;
    for (let term = 0; term < scores.length; term++) scores[term] += unexplained * frequencies[term];
    return averagePrecision(scores, terms[i]);
  });
}

/** Average precision follows accuracy, with less noise. */
function averagePrecision(scores: Float64Array, truth: number[]): number {
  const wanted = Float64Array.from(truth, (term) => scores[term]).sort();
  // How many scores reach each true term's, and not the next one's.
  const between = new Int32Array(wanted.length + 1);
  for (const score of scores) {
    let [low, high] = [0, wanted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (wanted[middle] <= score) low = middle + 1;
      else high = middle;
    }
    between[low]++;
  }
  let [sum, rank] = [0, 0];
  for (let found = 1; found <= wanted.length; found++) {
    rank += between[wanted.length + 1 - found];
    sum += found / rank;
  }
  return sum / wanted.length;
}

function clearlyAhead(scores: number[], baseline: number[]): boolean {
  const gains = scores.map((score, i) => score - baseline[i]);
  const gain = mean(gains);
  const variance = gains.reduce((sum, each) => sum + (each - gain) ** 2, 0) / (gains.length - 1);
  return gain > Math.sqrt(variance / gains.length);
}

const FEWEST_FOR_KERNEL = 20;
/** With no more captions than this, the embeddings that queries need are soon all cached. */
const MOST_WITHOUT_TABLE = 6000;
/** Items whose captions are left out to fit the weights, and the suggestions judged for each. */
const JUDGED_ITEMS = 300;
const JUDGED_TERMS = 40;
/**
 * How firmly the starting weights hold, against the examples from the collection. A folder's first few captions
 * are often of look-alikes, and how well they predict each other says little about the other items.
 */
const priorPrecision = (captions: number) => 3 * (1 + (20 / Math.max(1, captions)) ** 2);

export const captionedAndIndexed = (graph: ItemGraph) =>
  [...graph.objects()].filter((item) => graph.has(item, 'terms')).filter(hasVectorIn(graph));

/** Fits the learned ranker: its kernel, and then the weights of the features, by leaving captions out. */
export function tune(graph: ItemGraph, untuned: Method): Fit {
  if (!untuned.tuned) return untuned.fit;
  const meaningSpace = untuned.meanings && fitMeaningSpace(graph, untuned.meanings);
  const method = { ...untuned, fit: { ...untuned.fit, meaningSpace } };
  const captioned = captionedAndIndexed(graph);
  const kernel =
    captioned.length < FEWEST_FOR_KERNEL ? method.fit.kernel : searchKernel(graph, method, captioned);
  const searched = { ...method.fit, kernel };
  const embeddings =
    captioned.length > MOST_WITHOUT_TABLE
      ? new Ranking(graph, { ...method, fit: searched }).votes.tableOf(captioned)
      : undefined;
  const ranking = new Ranking(graph, { ...method, fit: { ...searched, embeddings } });

  const withoutKeywords: LabelledExample[] = [];
  const withKeywords: LabelledExample[] = [];
  spread(captioned, JUDGED_ITEMS).forEach((item, index) => {
    const truth = termsOf(graph, item);
    // Captions are met at every stage of being typed, and not always in their saved order.
    const rotated = truth.map((_, i) => truth[(i + Math.floor(index / 2)) % truth.length]);
    const given = beforeTranslating(truth, index) ?? rotated.slice(0, 1 + (index % truth.length));
    withoutKeywords.push(...examplesFrom(ranking, item, [], truth).examples);
    const later = examplesFrom(ranking, item, given, truth);
    if (later.hasKeywords) withKeywords.push(...later.examples);
  });
  const precision = priorPrecision(captioned.length);
  return {
    kernel,
    meaningSpace,
    embeddings,
    withoutKeywords: fitLogistic(withoutKeywords, method.fit.withoutKeywords, precision),
    withKeywords: fitLogistic(withKeywords, method.fit.withKeywords, precision),
  };
}

/** The keywords that a caption in several languages has while one language is missing or partly typed. */
function beforeTranslating(truth: string[], round: number): string[] | undefined {
  const languages = [...new Set(truth.map(languageOfTerm))].sort();
  if (languages.length < 2 || round % 3 === 0) return undefined;
  const open = truth.filter((term) => languageOfTerm(term) === languages[round % languages.length]);
  const unwritten = open.slice(round % 3 === 1 ? 0 : round % open.length);
  return truth.filter((term) => !unwritten.includes(term));
}

/** The best suggestions for an item, each with its features and whether it is right. */
function examplesFrom(ranking: Ranking, item: Node, given: string[], truth: string[]) {
  const scores = ranking.scores(ranking.graph.label(item), given);
  const best = new TopK(JUDGED_TERMS, (a, b) => ranking.terms[a] < ranking.terms[b]);
  for (let id = 0; id < scores.length; id++) if (scores[id] > 0) best.offer(id, scores[id]);
  const frequencies = ranking.frequencies(item);
  const scorer = ranking.scorer as LearnedScorer;
  const { hasKeywords, of } = scorer.gather(item, given);
  const examples = Array.from(best.take().ids, (id) => {
    const term = of(id, frequencies[id]);
    return {
      features: scorer.features.map(({ value }) => value(term)),
      right: truth.includes(ranking.terms[id]),
    };
  });
  return { hasKeywords, examples };
}
