import { dot } from '../graph/index';
import { type ItemGraph, massByTerm, spread } from './item-graph';
import type { Ranking } from './ranking';

/** Enough items to tell what a term's pictures are like. */
const EXAMPLE_SAMPLE = 2000;

/** The terms on which a walk from one term spends most time. Their scores add up to 1. */
export function similarTerms({ graph, method }: Ranking, term: string, top: number) {
  const start = graph.tokenNode('terms', term);
  if (start === undefined) return [];
  // The first step splits the mass among all the term's items, and each must still be worth following.
  const epsilon = 1e-5 / graph.count(start);
  const masses = massByTerm(graph, graph.walk([[start, 1]], { restart: method.restart, epsilon }));
  masses.delete(term);

  const items = graph.holders('terms');
  const related = [...masses].map(([other, mass]) => {
    const count = graph.count(graph.tokenNode('terms', other) ?? start);
    // Beyond the paper: a term that is on nearly every item, such as a trigger word, says little of any.
    const weight = method.published ? 1 : Math.log((items + 1) / count);
    return { term: other, count, score: mass * weight };
  });
  const total = related.reduce((sum, { score }) => sum + score, 0);
  return related
    .sort((a, b) => b.score - a.score || (a.term < b.term ? -1 : 1))
    .slice(0, top)
    .map((other) => ({ ...other, score: other.score / total }));
}

/** A term's items, those first whose pictures lie furthest toward the average of them all. */
export function examplesOf(graph: ItemGraph, term: string, top: number): string[] {
  const node = graph.tokenNode('terms', term);
  const items = node === undefined ? [] : spread(graph.objectsOf(node), Math.max(top, EXAMPLE_SAMPLE));
  const looks = items.map((item) => graph.valuesOf(item, 'looks').map((look) => graph.vector(look)));
  const centre = new Float32Array(looks.flat()[0]?.length ?? 0);
  for (const vector of looks.flat()) for (let i = 0; i < centre.length; i++) centre[i] += vector[i];
  return items
    .map((item, i) => ({
      file: graph.label(item),
      score: Math.max(-Number.MAX_VALUE, ...looks[i].map((vector) => dot(vector, centre))),
    }))
    .sort((a, b) => b.score - a.score || (a.file < b.file ? -1 : 1))
    .slice(0, top)
    .map(({ file }) => file);
}
