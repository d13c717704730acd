import { MixedMediaGraph } from '../../graph/index';
import { dot } from '../../math/index';
import { differenceOf, OUTLINE_LENGTH, outlineOf, renderingsOf } from './miniatures';
import { lookAlikes } from './outliers';

/** How many pictures each is compared with: the nearest by outline, and as many by its vector. */
export const CANDIDATES = 4;
/** Outlines agree at least this well, by cosine, even after the largest crop. */
const LEAST_AGREEMENT = 0.6;

/**
 * For each picture, its copies, each with its difference from 0 to 1. Pictures are named by their contents.
 * `shapes` has each one's width over its height. `alike` proposes candidates, and finds the crops that outlines miss.
 * `linkInBulk` may find the outlines' neighbours sooner than comparing every pair does.
 */
export function copiesAmong(
  shapes: Map<string, number>,
  miniatureOf: (content: string) => Uint8Array | undefined,
  alike: (content: string) => string[],
  linkInBulk: (graph: MixedMediaGraph, attribute: string) => void,
): Map<string, Map<string, number>> {
  const contents = [...shapes.keys()];
  const renderingsAt = (content: string) => {
    const miniature = miniatureOf(content);
    return miniature ? renderingsOf(miniature) : [];
  };
  const graph = new MixedMediaGraph({
    looks: { kind: 'vectors', dimensions: OUTLINE_LENGTH, k: CANDIDATES, metric: 'dot' },
  });
  const outlines = new Map(contents.map((content) => [content, renderingsAt(content).map(outlineOf)]));
  const items = [...outlines].map(([content, looks]) => graph.set(content, { looks }, { defer: true }));
  linkInBulk(graph, 'looks');
  graph.link();
  const agree = (a: string, b: string) =>
    outlines.get(a)?.some((one) => outlines.get(b)?.some((other) => dot(one, other) >= LEAST_AGREEMENT));

  const copies = new Map(contents.map((content) => [content, new Map<string, number>()]));
  const compared = new Set<string>();
  for (const item of items) {
    const content = graph.label(item);
    const renderings = renderingsAt(content);
    const nearest = lookAlikes(graph, item).slice(0, CANDIDATES * renderings.length);
    for (const other of [...nearest.map(({ file }) => file), ...alike(content)]) {
      const pair = [content, other].sort().join();
      if (other === content || compared.has(pair) || !agree(content, other)) continue;
      compared.add(pair);
      const widening = (shapes.get(other) ?? 1) / (shapes.get(content) ?? 1);
      const difference = differenceOf(renderings, renderingsAt(other), widening);
      if (difference >= 1) continue;
      copies.get(content)?.set(other, difference);
      copies.get(other)?.set(content, difference);
    }
  }
  return copies;
}
