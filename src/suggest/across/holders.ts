import type { MixedMediaGraph, Node } from '../../graph/index';

/** A prime above any count of objects: its multiples visit every place once, out of step with any pattern. */
const STRIDE = 15_485_863;

export function isToken(graph: MixedMediaGraph, node: Node): boolean {
  const attribute = graph.attributeOf(node);
  return attribute !== undefined && graph.attributes[attribute].kind === 'tokens';
}

/** Near 0 for a token that nearly all objects have, such as a trigger word, which says little of any. */
export const rarityOf = (graph: MixedMediaGraph, token: Node) =>
  Math.log((graph.holders(graph.attributeOf(token) ?? '') + 1) / graph.count(token));

/** The objects that have a token, in an order of which every beginning is a fair sample. */
export function* holdersOf(graph: MixedMediaGraph, token: Node): Generator<Node> {
  const objects = new Int32Array(graph.count(token));
  let filled = 0;
  graph.forEachLink(token, (object) => {
    objects[filled++] = object;
  });
  for (let i = 0; i < objects.length; i++) yield objects[(i * STRIDE) % objects.length];
}
