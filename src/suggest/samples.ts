import type { Node } from '../graph/index';
import { spread } from '../math/index';
import type { ItemGraph } from './item-graph';

/** From this many items on, a pass over all nodes puts them in order sooner than sorting does. */
const HUB = 4000;

/**
 * Up to `limit` of the captioned items that have a token, evenly spaced in the order of their nodes, which
 * saving a caption does not disturb.
 */
export function someHolders(graph: ItemGraph, token: Node | undefined, limit: number): Node[] {
  if (token === undefined) return [];
  const isTerm = graph.attributeOf(token) === 'terms';
  const items = new Int32Array(graph.count(token));
  let count = 0;
  graph.forEachLink(token, (item) => {
    if (isTerm || graph.has(item, 'terms')) items[count++] = item;
  });
  const captioned = items.subarray(0, count);
  if (count < HUB) return spread(captioned.sort(), limit);
  const marks = new Uint8Array(graph.size);
  for (let i = 0; i < count; i++) marks[items[i]] = 1;
  for (let node = 0, at = 0; at < count; node++) if (marks[node] === 1) items[at++] = node;
  return spread(captioned, limit);
}

/** So many times as many items are tried as are wanted, before all are. */
const TRIED = 20;

/** Up to `limit` accepted items from all over the collection. */
export function someItems(graph: ItemGraph, limit: number, accept: (item: Node) => boolean): Node[] {
  const all = [...graph.objects()];
  const tried = spread(all, TRIED * limit).filter(accept);
  return spread(tried.length >= limit ? tried : all.filter(accept), limit);
}
