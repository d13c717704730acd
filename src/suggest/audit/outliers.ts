import type { Node } from '../../graph/index';
import type { ItemGraph } from '../item-graph';

const FEWEST_PICTURES = 20;
const NEAREST = 3;
/** In robust standard deviations below the usual likeness, and as a share of it. */
const LEAST_DEVIATION = 2.5;
const MOST_LIKENESS = 0.5;
/** An unusual picture is often a wanted one. */
const HIGHEST_SCORE = 0.6;
const DEVIATIONS_PER_MAD = 1.4826;

/** The items whose pictures are linked to an item's, the most alike first. */
export function lookAlikes(graph: ItemGraph, item: Node): { file: string; likeness: number }[] {
  const alike = new Map<string, number>();
  for (const look of graph.valuesOf(item, 'looks')) {
    graph.forEachLink(look, (other) => {
      if (graph.attributeOf(other) !== 'looks') return;
      const file = graph.label(graph.ownerOf(other));
      alike.set(file, Math.max(alike.get(file) ?? -1, graph.similarity(look, other)));
    });
  }
  return [...alike].map(([file, likeness]) => ({ file, likeness })).sort((a, b) => b.likeness - a.likeness);
}

const median = (values: number[]) => Float64Array.from(values).sort()[values.length >> 1];

/** The pictures that are much further from their nearest than the others are. */
export function outliersAmong(graph: ItemGraph, files: string[]) {
  const pictures = files.flatMap((file) => {
    const item = graph.objectNode(file);
    const nearest = item === undefined ? [] : lookAlikes(graph, item).slice(0, NEAREST);
    const likeness = nearest.reduce((sum, other) => sum + other.likeness, 0) / NEAREST;
    return nearest.length === NEAREST ? [{ file, likeness, nearest: nearest.map(({ file }) => file) }] : [];
  });
  if (pictures.length < FEWEST_PICTURES) return [];
  const usual = median(pictures.map(({ likeness }) => likeness));
  const deviation = DEVIATIONS_PER_MAD * median(pictures.map(({ likeness }) => Math.abs(likeness - usual)));
  const bar = Math.min(usual - LEAST_DEVIATION * deviation, MOST_LIKENESS * usual);
  return pictures
    .filter(({ likeness }) => usual > 0 && likeness < bar)
    .map(({ file, likeness, nearest }) => ({
      file,
      nearest,
      score: HIGHEST_SCORE * Math.min(1, 1 - likeness / usual),
    }));
}
