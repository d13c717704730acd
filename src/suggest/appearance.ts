import { addScaled, type Node, normalise } from '../graph/index';
import type { ItemGraph } from './item-graph';
import { type ViewSettings, Views } from './views';

/** One unit vector for an item that has been looked at: its view, or the mean of those of its regions. */
export function appearances(graph: ItemGraph, spreads: Float32Array, settings: ViewSettings) {
  const views = new Views(graph, spreads, settings);
  return (item: Node): Float32Array => {
    const looks = graph.valuesOf(item, 'looks');
    if (looks.length === 1) return views.of(looks[0]);
    const sum = new Float32Array(spreads.length);
    for (const look of looks) addScaled(sum, views.of(look), 1);
    return normalise(sum);
  };
}
