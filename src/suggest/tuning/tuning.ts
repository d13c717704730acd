import { languageOfTerm } from '../../captions/language';
import type { Node } from '../../graph/index';
import { spread, TopK } from '../../math/index';
import { type ItemGraph, termsOf } from '../item-graph';
import { fitLogistic, type LabelledExample } from '../ranking/logistic';
import type { Fit, Method } from '../ranking/method';
import { Ranking } from '../ranking/ranking';
import { perceivedBy } from '../senses';
import { searchKernel } from './kernel-search';

const FEWEST_FOR_KERNEL = 20;
/** Items whose captions are left out to weigh the clues, and the suggestions judged for each. */
const JUDGED_ITEMS = 300;
const JUDGED_TERMS = 40;
/** How firmly the starting weights hold, against the outcomes of the collection. */
const PRIOR_PRECISION = 3;

export const captionedAndSeen = (graph: ItemGraph) =>
  [...graph.objects()].filter((item) => graph.has(item, 'terms')).filter(perceivedBy(graph));

/** Fits the kernel, and then the weights that turn clues into chances, by leaving captions out. */
export function tune(graph: ItemGraph, method: Method): Fit {
  if (method.published || method.without.includes('tuning')) return method.fit;
  const captioned = captionedAndSeen(graph);
  const kernel =
    captioned.length < FEWEST_FOR_KERNEL ? method.fit.kernel : searchKernel(graph, method, captioned);
  const ranking = new Ranking(graph, { ...method, fit: { ...method.fit, kernel } });

  const outcomes = { bare: [] as LabelledExample[], begun: [] as LabelledExample[] };
  spread(captioned, JUDGED_ITEMS).forEach((item, index) => {
    const truth = termsOf(graph, item);
    // Captions are met at every stage of being typed, and not always in their saved order.
    const turned = truth.map((_, i) => truth[(i + Math.floor(index / 2)) % truth.length]);
    const given = beforeTranslating(truth, index) ?? turned.slice(0, 1 + (index % truth.length));
    outcomes.bare.push(...judge(ranking, item, [], truth).outcomes);
    const later = judge(ranking, item, given, truth);
    if (later.begun) outcomes.begun.push(...later.outcomes);
  });
  return {
    kernel,
    bare: fitLogistic(outcomes.bare, method.fit.bare, PRIOR_PRECISION),
    begun: fitLogistic(outcomes.begun, method.fit.begun, PRIOR_PRECISION),
  };
}

/** Of a caption in several languages, what there is when one of them is yet to be written, or just begun. */
function beforeTranslating(truth: string[], turn: number): string[] | undefined {
  const languages = [...new Set(truth.map(languageOfTerm))].sort();
  if (languages.length < 2 || turn % 3 === 0) return undefined;
  const open = truth.filter((term) => languageOfTerm(term) === languages[turn % languages.length]);
  const unwritten = open.slice(turn % 3 === 1 ? 0 : turn % open.length);
  return truth.filter((term) => !unwritten.includes(term));
}

function judge(ranking: Ranking, item: Node, given: string[], truth: string[]) {
  const scores = ranking.scores(ranking.graph.label(item), given);
  const best = new TopK(JUDGED_TERMS, (a, b) => ranking.terms[a] < ranking.terms[b]);
  for (let place = 0; place < scores.length; place++) if (scores[place] > 0) best.offer(place, scores[place]);
  const frequencies = ranking.frequencies(item);
  const { begun, of } = ranking.finder.clues(item, given);
  const outcomes = Array.from(best.take().ids, (place) => ({
    clues: of(place, frequencies[place]),
    right: truth.includes(ranking.terms[place]),
  }));
  return { begun, outcomes };
}
