/** Pictures' meanings as the neighbours' kernel compares them, beside what the small model sees. */
import type { Node } from '../../graph/index';
import { addScaled, leadingAxes, normalise, UnitVectors } from '../../math/index';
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

/** Gives items' meanings as unit vectors, or zeros for one that has none. Many at once take half the time each. */
export type Projector = (items: Node[]) => Float32Array[];

/** A function that gives meanings' offsets from the mean, along the axes if there are any. */
function offsetsIn(space: MeaningSpace): (meanings: Float32Array[]) => Float32Array[] {
  if (!space.axes) return (meanings) => meanings.map((meaning) => centred(meaning, space));
  const axes = new UnitVectors(space.axes);
  const origin = axes.cosinesWith(space.mean);
  return (meanings) => {
    const offsets = axes.cosinesWithEach(meanings);
    for (const offset of offsets) addScaled(offset, origin, -1);
    return offsets;
  };
}

const projections = new WeakMap<
  MeaningSpace,
  { offsetsOf: ReturnType<typeof offsetsIn>; known: WeakMap<Float32Array, Float32Array> }
>();

export function projectorOf(graph: ItemGraph, meanings: Meanings, space: MeaningSpace): Projector {
  const projection = projections.get(space) ?? { offsetsOf: offsetsIn(space), known: new WeakMap() };
  projections.set(space, projection);
  const { offsetsOf, known } = projection;
  const none = new Float32Array((space.axes ?? space.mean).length);
  return (items) => {
    const wanted = items.map((item) => meanings.ofItem(graph.label(item)));
    const fresh = wanted.flatMap((meaning) => (meaning && !known.has(meaning) ? [meaning] : []));
    for (const [at, offset] of offsetsOf(fresh).entries()) known.set(fresh[at], normalise(offset));
    return wanted.map((meaning) => (meaning && known.get(meaning)) ?? none);
  };
}

function centred(meaning: Float32Array, { mean }: MeaningSpace): Float32Array {
  const offset = meaning.slice();
  addScaled(offset, mean, -1);
  return offset;
}
