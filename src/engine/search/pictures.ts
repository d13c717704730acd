import type { Collection } from '../../collection/collection';
import { addScaled, normalise } from '../../graph/index';
import type { Pictures } from '../../retrieval/query';

const known = new WeakMap<Collection, { revision: number; pictures: Pictures }>();

/** One vector for a picture: its own or, with the paper's features, the mean of its regions'. */
export function pooled(looks: Float32Array[]): Float32Array {
  const sum = new Float32Array(looks[0].length);
  for (const look of looks) addScaled(sum, look, 1);
  return normalise(sum);
}

/** The pictures that have been looked at. */
export function picturesOf(collection: Collection): Pictures {
  const { graph, revision, layout } = collection;
  const kept = known.get(collection);
  if (kept?.revision === revision) return kept.pictures;
  const seen = [...graph.objects()].filter((item) => graph.has(item, 'looks'));
  const vectors = seen.map((item) => {
    const looks = graph.valuesOf(item, 'looks').map((look) => graph.vector(look));
    return layout.features === 'paper' ? pooled(looks) : looks[0];
  });
  const files = seen.map((item) => graph.label(item));
  const pictures = {
    graph,
    files,
    positions: new Map(files.map((file, position) => [file, position])),
    vectors,
  };
  known.set(collection, { revision, pictures });
  return pictures;
}
