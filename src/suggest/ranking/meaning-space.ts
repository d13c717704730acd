/** Pictures' meanings as the neighbours' kernel compares them, beside what the small model sees. */
import type { Node } from '../../graph/index';
import { addScaled, dot, leadingAxes, normalise } from '../../math/index';
import type { Meanings } from '../../protocol/meanings';
import { type ItemGraph, sampleItems } from '../item-graph';

/** The mean of the captioned items' meanings, and the directions in which they vary most. */
export interface MeaningSpace {
  mean: Float32Array;
  /** Absent where captions are so few that whole meanings are quickly compared. */
  axes?: Float32Array[];
  /** The part of the mean that no item gave, since one more, of length 0, keeps a lone item from being the mean. */
  rest: number;
  /** Whether nearly all captioned pictures have a meaning. Until then the kernel would favour those that do. */
  isComplete: boolean;
}

const SAMPLE = 600;
const COMPLETE = 0.9;
/** On Corel5k's and Flickr8k's training pictures, 64 axes did as well as all 768. */
const AXES = 64;
const MOST_COMPARED_WHOLE = 100;

function captionedMeanings(graph: ItemGraph, meanings: Meanings) {
  const items = sampleItems(graph, SAMPLE, (item) => graph.has(item, 'terms') && graph.has(item, 'looks'));
  const vectors = items.flatMap((item) => meanings.ofItem(graph.label(item)) ?? []);
  const mean = new Float32Array(vectors[0]?.length ?? 0);
  const rest = 1 / (vectors.length + 1);
  for (const vector of vectors) addScaled(mean, vector, rest);
  return { vectors, space: { mean, rest, isComplete: vectors.length > COMPLETE * items.length } };
}

/** A space with no axes, which is quick to find. */
export const centreMeanings = (graph: ItemGraph, meanings: Meanings): MeaningSpace =>
  captionedMeanings(graph, meanings).space;

/** Absent where `centreMeanings` will do, or meanings are still missing. */
export function fitMeaningSpace(graph: ItemGraph, meanings: Meanings): MeaningSpace | undefined {
  const { vectors, space } = captionedMeanings(graph, meanings);
  if (!space.isComplete || vectors.length <= MOST_COMPARED_WHOLE) return undefined;
  const offsets = vectors.map((vector) => centred(vector, space));
  return { ...space, axes: leadingAxes(offsets, AXES).map(({ axis }) => axis) };
}

/** A fitted space outlasts changes of the graph, so a saved caption does not have its neighbours projected again. */
const projections = new WeakMap<MeaningSpace, WeakMap<Float32Array, Float32Array>>();

/** Gives each item's meaning as a unit vector in the space, or zeros where it has none. */
export function projectorOf(
  graph: ItemGraph,
  meanings: Meanings,
  space: MeaningSpace,
): (item: Node) => Float32Array {
  const { mean, axes } = space;
  const known = projections.get(space) ?? new WeakMap<Float32Array, Float32Array>();
  projections.set(space, known);
  return (item) => {
    const meaning = meanings.ofItem(graph.label(item));
    if (!meaning) return new Float32Array((axes ?? mean).length);
    let projected = known.get(meaning);
    if (projected) return projected;
    const offset = centred(meaning, space);
    projected = normalise(axes ? Float32Array.from(axes, (axis) => dot(axis, offset)) : offset);
    known.set(meaning, projected);
    return projected;
  };
}

function centred(meaning: Float32Array, { mean }: MeaningSpace): Float32Array {
  const offset = meaning.slice();
  addScaled(offset, mean, -1);
  return offset;
}
