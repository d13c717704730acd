import { dot, MixedMediaGraph } from '../../graph/index';
import { differenceOf, OUTLINE_LENGTH, outlineOf, planesOf } from './miniatures';
import { lookAlikes } from './outliers';

/** How many pictures each is compared with: the nearest by outline, and as many by its vector. */
export const CANDIDATES = 4;
/** Outlines agree at least this well, by cosine, even after the largest crop. */
const LEAST_AGREEMENT = 0.6;

/**
 * For each picture, its copies, each with its difference from 0 to 1. Pictures are named by their contents.
 * `alike` proposes candidates, and finds the crops that outlines miss.
 */
export function copiesAmong(
  contents: string[],
  miniatureOf: (content: string) => Uint8Array | undefined,
  alike: (content: string) => string[],
): Map<string, Map<string, number>> {
  const planesAt = (content: string) => {
    const miniature = miniatureOf(content);
    return miniature && planesOf(miniature);
  };
  const graph = new MixedMediaGraph({
    looks: { kind: 'vectors', dimensions: OUTLINE_LENGTH, k: CANDIDATES, metric: 'dot' },
  });
  const outlines = new Map<string, Float32Array>();
  const items = contents.flatMap((content) => {
    const planes = planesAt(content);
    if (!planes) return [];
    const outline = outlineOf(planes);
    outlines.set(content, outline);
    return [{ content, outline, node: graph.set(content, { looks: [outline] }, { defer: true }) }];
  });
  graph.link();

  const copies = new Map(contents.map((content) => [content, new Map<string, number>()]));
  const compared = new Set<string>();
  for (const { content, outline, node } of items) {
    const planes = planesAt(content);
    const nearest = lookAlikes(graph, node).slice(0, CANDIDATES);
    for (const other of [...nearest.map(({ file }) => file), ...alike(content)]) {
      const pair = [content, other].sort().join();
      const otherOutline = outlines.get(other);
      if (other === content || compared.has(pair)) continue;
      if (!otherOutline || dot(outline, otherOutline) < LEAST_AGREEMENT) continue;
      compared.add(pair);
      const otherPlanes = planesAt(other);
      const difference = planes && otherPlanes ? differenceOf(planes, otherPlanes) : 1;
      if (difference >= 1) continue;
      copies.get(content)?.set(other, difference);
      copies.get(other)?.set(content, difference);
    }
  }
  return copies;
}
