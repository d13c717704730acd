import type { Node } from '../../graph/index';
import { groupBySenses, type ItemGraph, neighboursOf, sensesOf } from '../item-graph';

const FEWEST_ITEMS = 20;
const NEAREST = 3;
/** In robust standard deviations below the usual likeness, and as a share of it. */
const LEAST_DEVIATION = 2.5;
const MOST_LIKENESS = 0.5;
/** An unusual item is often a wanted one. */
const HIGHEST_SCORE = 0.6;
const DEVIATIONS_PER_MAD = 1.4826;

/** The items that are linked to one by a sense, the most alike first. */
export function lookAlikes(graph: ItemGraph, item: Node, sense = 'looks') {
  const alike = new Map<string, number>();
  for (const value of graph.valuesOf(item, sense)) {
    for (const [other] of neighboursOf(graph, value)) {
      const file = graph.label(graph.ownerOf(other));
      alike.set(file, Math.max(alike.get(file) ?? -1, graph.similarity(value, other)));
    }
  }
  return [...alike].map(([file, likeness]) => ({ file, likeness })).sort((a, b) => b.likeness - a.likeness);
}

/** The files of the `most` look-alikes by each of an item's senses, once each. */
export function lookAlikeFiles(graph: ItemGraph, item: Node, most?: number): string[] {
  const alike = sensesOf(graph, item).flatMap((sense) => lookAlikes(graph, item, sense).slice(0, most));
  return [...new Set(alike.map(({ file }) => file))];
}

const median = (values: number[]) => Float64Array.from(values).sort()[values.length >> 1];

/** The items that are much further from their nearest than the others of their medium are, by its first sense. */
export function outliersAmong(graph: ItemGraph, files: string[]) {
  const items = files.flatMap((file) => graph.objectNode(file) ?? []);
  return groupBySenses(graph, items).flatMap(({ senses, items }) => outliersBy(graph, senses[0], items));
}

function outliersBy(graph: ItemGraph, sense: string, items: Node[]) {
  const measured = items.flatMap((item) => {
    const file = graph.label(item);
    const nearest = lookAlikes(graph, item, sense).slice(0, NEAREST);
    const likeness = nearest.reduce((sum, other) => sum + other.likeness, 0) / NEAREST;
    return nearest.length === NEAREST ? [{ file, likeness, nearest: nearest.map(({ file }) => file) }] : [];
  });
  if (measured.length < FEWEST_ITEMS) return [];
  const usual = median(measured.map(({ likeness }) => likeness));
  const deviation = DEVIATIONS_PER_MAD * median(measured.map(({ likeness }) => Math.abs(likeness - usual)));
  const bar = Math.min(usual - LEAST_DEVIATION * deviation, MOST_LIKENESS * usual);
  return measured
    .filter(({ likeness }) => usual > 0 && likeness < bar)
    .map(({ likeness, ...item }) => ({ ...item, score: HIGHEST_SCORE * Math.min(1, 1 - likeness / usual) }));
}
