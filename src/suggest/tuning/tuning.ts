import { languageOfTerm } from '../../captions/language';
import type { Node } from '../../graph/index';
import { spread, TopK } from '../../math/index';
import { hasVectorIn, type ItemGraph, termsOf } from '../item-graph';
import type { LearnedScorer } from '../ranking/learned-ranker';
import { fitLogistic, type LabelledExample } from '../ranking/logistic';
import type { Fit, Method } from '../ranking/method';
import { Ranking } from '../ranking/ranking';
import { searchKernel } from './kernel-search';

const FEWEST_FOR_KERNEL = 20;
/** Items whose captions are left out to fit the weights, and the suggestions judged for each. */
const JUDGED_ITEMS = 300;
const JUDGED_TERMS = 40;
/** How firmly the starting weights hold, against the examples from the collection. */
const PRIOR_PRECISION = 3;

export const captionedAndIndexed = (graph: ItemGraph) =>
  [...graph.objects()].filter((item) => graph.has(item, 'terms')).filter(hasVectorIn(graph));

/** Fits the learned ranker: its kernel, and then the weights of the features, by leaving captions out. */
export function tune(graph: ItemGraph, method: Method): Fit {
  if (!method.tuned) return method.fit;
  const captioned = captionedAndIndexed(graph);
  const kernel =
    captioned.length < FEWEST_FOR_KERNEL ? method.fit.kernel : searchKernel(graph, method, captioned);
  const ranking = new Ranking(graph, { ...method, fit: { ...method.fit, kernel } });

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
  return {
    kernel,
    withoutKeywords: fitLogistic(withoutKeywords, method.fit.withoutKeywords, PRIOR_PRECISION),
    withKeywords: fitLogistic(withKeywords, method.fit.withKeywords, PRIOR_PRECISION),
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
