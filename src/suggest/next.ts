/** Chooses what to caption next: the medoids of the uncaptioned items, each with its group of look-alikes. */
import { setImmediate } from 'node:timers/promises';
import type { Node } from '../graph/index';
import { dot, products, spread } from '../math/index';
import { type ItemGraph, neighboursOf } from './item-graph';
import { ItemEmbeddings, type Spreads } from './ranking/embeddings';

interface Medoid {
  index: number;
  /** How much similarity it adds to that of the medoids before it. */
  gain: number;
}

/** Swaps all but cease after this many passes. */
const PASSES = 4;
const LEAST_GAIN = 1e-6;

/**
 * The `count` items that maximise the sum of every item's similarity to its closest chosen one, best first.
 * `floors` has each one's similarity to the closest captioned item. A greedy choice is improved by swaps, as in FasterPAM
 * (Schubert and Rousseeuw, 2021).
 */
export async function medoids(similarity: Float32Array[], floors: Float32Array, count: number) {
  const chosen = greedy(similarity, floors, [...similarity.keys()], count).map(({ index }) => index);
  for (let pass = 0; pass < PASSES; pass++) {
    await setImmediate();
    if (!swap(similarity, floors, chosen)) break;
  }
  return greedy(similarity, floors, chosen, count);
}

/** Lazy greedy choice: gains only shrink, so one that still leads when it is worked out afresh is the best. */
function greedy(similarity: Float32Array[], floors: Float32Array, among: number[], count: number): Medoid[] {
  const best = floors.slice();
  const gainOf = (row: Float32Array) => {
    let gain = 0;
    for (let i = 0; i < row.length; i++) gain += positive(row[i] - best[i]);
    return gain;
  };
  const waiting = among.map((index) => ({ index, gain: gainOf(similarity[index]) }));
  waiting.sort((a, b) => a.gain - b.gain || b.index - a.index);
  const chosen: Medoid[] = [];
  for (let top = waiting.pop(); top && chosen.length < count; top = waiting.pop()) {
    const row = similarity[top.index];
    const gain = gainOf(row);
    const place = waiting.findLastIndex((other) => other.gain <= gain) + 1;
    if (place < waiting.length) waiting.splice(place, 0, { ...top, gain });
    else {
      chosen.push({ ...top, gain });
      for (let i = 0; i < row.length; i++) best[i] = Math.max(best[i], row[i]);
    }
  }
  return chosen;
}

/** Lets each item in turn take the place of the medoid that would be missed least. */
function swap(similarity: Float32Array[], floors: Float32Array, chosen: number[]): boolean {
  let cover = coverOf(similarity, floors, chosen);
  let swapped = false;
  similarity.forEach((row, index) => {
    const { owners, first, second } = cover;
    const losses = new Float64Array(chosen.length);
    let gain = 0;
    for (let i = 0; i < row.length; i++) {
      gain += positive(row[i] - first[i]);
      losses[owners[i]] += positive(first[i] - Math.max(row[i], second[i]));
    }
    const least = Math.min(...losses);
    if (gain - least < LEAST_GAIN) return;
    chosen[losses.indexOf(least)] = index;
    cover = coverOf(similarity, floors, chosen);
    swapped = true;
  });
  return swapped;
}

/** Each item's closest medoid, and its similarity to that and to the next closest. */
function coverOf(similarity: Float32Array[], floors: Float32Array, chosen: number[]) {
  const [owners, first, second] = [new Int32Array(floors.length), floors.slice(), floors.slice()];
  chosen.forEach((index, place) => {
    const row = similarity[index];
    for (let i = 0; i < row.length; i++) {
      if (row[i] <= second[i]) continue;
      second[i] = Math.min(first[i], row[i]);
      if (row[i] > first[i]) [owners[i], first[i]] = [place, row[i]];
    }
  });
  return { owners, first, second };
}

const positive = (value: number) => Math.max(0, value);

interface NextChoice {
  file: string;
  group: string[];
  /** Roughly, how many items it would newly stand for. */
  worth: number;
}

/** These settings, and squaring the cosine, were chosen on Corel5k's training items and the demo's. */
const EMBEDDING = { whitening: 1, smoothing: 0.5 };
const similarityOf = (cosine: number) => (cosine > 0 ? cosine * cosine : 0);

/** Samples bound the work: of the items to choose from, of those to group, and of the captioned ones. */
const CHOSEN_FROM = 2500;
const GROUPED = 10_000;
const CAPTIONED = 500;

const LARGEST_GROUP = 48;
const LEAST_GROUP_COSINE = 0.4;

/** Other queries may run after this many rows of cosines. */
const ROWS_A_STEP = 48;

/**
 * The `top` of the `uncaptioned` items that best stand for them all, given that the `captioned` ones stand for their
 * own look-alikes already. All of them must be indexed, and are compared by `senses`.
 */
export async function chooseNext(
  graph: ItemGraph,
  spreads: Spreads,
  { senses, uncaptioned, captioned }: { senses: string[]; uncaptioned: Node[]; captioned: Node[] },
  top: number,
): Promise<NextChoice[]> {
  // The graph may change between steps, so all that is needed of it is read first.
  const embeddings = new ItemEmbeddings(graph, senses, spreads, EMBEDDING);
  const files = uncaptioned.map((item) => graph.label(item));
  const members = spread([...uncaptioned.keys()], GROUPED).map((index) => ({
    item: uncaptioned[index],
    file: files[index],
    vector: embeddings.of(uncaptioned[index]),
  }));
  const pool = spread(members, CHOSEN_FROM);
  const known = spread(captioned, CAPTIONED).map((item) => embeddings.of(item));
  const floors = Float32Array.from(pool, ({ item, vector }) =>
    Math.max(
      0,
      ...captionedNeighbours(graph, senses, item).map((near) =>
        similarityOf(dot(vector, embeddings.of(near))),
      ),
    ),
  );

  const vectors = pool.map(({ vector }) => vector);
  await inSteps(vectors, known, (row, i) => {
    floors[i] = Math.max(floors[i], similarityOf(row[closestIn(row)]));
  });
  const chosen = await medoids(await similaritiesAmong(vectors), floors, top);
  const leaders = chosen.map(({ index }) => pool[index]);
  const groups = await groupsAround(leaders, members);
  const choices = chosen.map(({ gain }, i) => ({
    file: leaders[i].file,
    group: groups[i],
    worth: (gain * uncaptioned.length) / pool.length,
  }));
  if (top <= pool.length) return choices;
  const taken = new Set(pool.map(({ file }) => file));
  const unsampled = files.filter((file) => !taken.has(file)).slice(0, top - pool.length);
  return [...choices, ...unsampled.map((file) => ({ file, group: [file], worth: 0 }))];
}

/** These are the look-alikes that a sample of the captioned items would miss. */
function captionedNeighbours(graph: ItemGraph, senses: string[], item: Node): Node[] {
  return senses
    .flatMap((sense) => graph.valuesOf(item, sense))
    .flatMap((value) => neighboursOf(graph, value))
    .map(([other]) => graph.ownerOf(other))
    .filter((other) => graph.has(other, 'terms'));
}

async function similaritiesAmong(vectors: Float32Array[]): Promise<Float32Array[]> {
  const similarities = vectors.map(() => new Float32Array(vectors.length));
  for (let start = 0; start < vectors.length; start += ROWS_A_STEP) {
    const end = start + ROWS_A_STEP;
    await inSteps(vectors.slice(start, end), vectors.slice(0, end), (row, offset) => {
      const i = start + offset;
      for (let j = 0; j <= i; j++) similarities[i][j] = similarities[j][i] = similarityOf(row[j]);
    });
  }
  return similarities;
}

interface GroupMember {
  file: string;
  vector: Float32Array;
}

/** Each item joins the closest leader, if that is close at all. */
async function groupsAround(leaders: GroupMember[], members: GroupMember[]): Promise<string[][]> {
  const leading = new Set(leaders);
  const others = members.filter((member) => !leading.has(member));
  const groups = leaders.map(({ file }) => [{ file, cosine: Number.POSITIVE_INFINITY }]);
  const vectorsOf = (some: GroupMember[]) => some.map(({ vector }) => vector);
  await inSteps(vectorsOf(others), vectorsOf(leaders), (row, i) => {
    const closest = closestIn(row);
    if (row[closest] >= LEAST_GROUP_COSINE)
      groups[closest].push({ file: others[i].file, cosine: row[closest] });
  });
  return groups.map((group) =>
    group
      .sort((a, b) => b.cosine - a.cosine)
      .slice(0, LARGEST_GROUP)
      .map(({ file }) => file),
  );
}

const closestIn = (row: Float32Array) => row.reduce((best, cosine, i) => (cosine > row[best] ? i : best), 0);

async function inSteps(
  rows: Float32Array[],
  columns: Float32Array[],
  visit: (cosines: Float32Array, row: number) => void,
): Promise<void> {
  for (let start = 0; start < rows.length && columns.length > 0; start += ROWS_A_STEP) {
    await setImmediate();
    products(rows.slice(start, start + ROWS_A_STEP), columns).forEach((cosines, offset) => {
      visit(cosines, start + offset);
    });
  }
}
