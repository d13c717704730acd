import type { Node } from '../graph/index';
import { addScaled, dot, mean, spread } from '../math/index';
import { goesWith, type ScoredValue } from './across/index';
import { byLabel, type ItemGraph, rarityOf, sampleItemsWith, sensesIn } from './item-graph';
import type { Ranking } from './ranking/ranking';

/** Enough items to tell what a term's items are like. */
const EXAMPLE_SAMPLE = 2000;
const WALKED_ITEMS = 1000;
const WORDS_WEIGHED = 200;

/** The accepted terms on which a walk from one term spends most time. The scores of all add up to 1. */
export function similarTerms(
  { graph, method }: Ranking,
  start: Node,
  top: number,
  accept: (term: Node) => boolean,
): ScoredValue[] {
  // The first step is taken here, to a sample of the term's items, and each must still be worth following.
  const seeds = sampleItemsWith(graph, start, WALKED_ITEMS).map((item) => [item, 1] as const);
  const epsilon = 1e-5 / (seeds.length * (1 - method.restart));
  const { nodes, mass } = graph.walk(seeds, { restart: method.restart, epsilon });

  const related: ScoredValue[] = [];
  nodes.forEach((node, at) => {
    if (node === start || graph.attributeOf(node) !== 'terms' || !accept(node)) return;
    related.push({ node, score: mass[at] * method.ranker.termWeight(graph, node) });
  });
  return bestShares(graph, related, top);
}

/** The accepted words that texts have together with one, scored like similar terms. */
export function similarWords(graph: ItemGraph, start: Node, top: number, accept: (word: Node) => boolean) {
  const found = goesWith(graph, [start], 'text', { top: Math.max(top, WORDS_WEIGHED), accept });
  // Long texts share many words by chance.
  const weighed = found.map(({ node, score }) => ({ node, score: score * Math.sqrt(rarityOf(graph, node)) }));
  return bestShares(graph, weighed, top);
}

function bestShares(graph: ItemGraph, related: ScoredValue[], top: number): ScoredValue[] {
  const total = related.reduce((sum, { score }) => sum + score, 0);
  return related
    .sort((a, b) => b.score - a.score || byLabel(graph, a.node, b.node))
    .slice(0, top)
    .map(({ node, score }) => ({ node, score: score / total }));
}

/** The items that have a token, those first that lie furthest toward the average of them all, in their senses. */
export function examplesOf(graph: ItemGraph, token: Node, top: number): string[] {
  const items = spread(graph.objectsOf(token), Math.max(top, EXAMPLE_SAMPLE));
  const fits = items.map((): number[] => []);
  for (const sense of sensesIn(graph)) {
    const vectors = items.map((item) => graph.valuesOf(item, sense).map((value) => graph.vector(value)));
    const all = vectors.flat();
    const centre = new Float32Array(all[0]?.length ?? 0);
    for (const vector of all) addScaled(centre, vector, 1);
    vectors.forEach((own, i) => {
      if (own.length > 0) fits[i].push(Math.max(...own.map((vector) => dot(vector, centre))));
    });
  }
  return items
    .map((item, i) => ({
      file: graph.label(item),
      score: fits[i].length > 0 ? mean(fits[i]) : -Number.MAX_VALUE,
    }))
    .sort((a, b) => b.score - a.score || (a.file < b.file ? -1 : 1))
    .slice(0, top)
    .map(({ file }) => file);
}
