import { setImmediate } from 'node:timers/promises';
import type { Node } from '../graph/index';
import { dot, products, spread } from '../math/index';
import type { ItemGraph } from './item-graph';
import { medoids } from './next-medoids';
import { type Spreads, Views } from './ranking/views';
import { neighboursOf } from './senses';

interface NextChoice {
  file: string;
  group: string[];
  /** Roughly, how many items it would newly stand for. */
  worth: number;
}

/** The view, and squaring the cosine, were chosen on Corel5k's training items and the demo's. */
const VIEW = { whitening: 1, smoothing: 0.5 };
const likenessOf = (cosine: number) => (cosine > 0 ? cosine * cosine : 0);

/** Samples bound the work: of the items to choose from, of those to group, and of the captioned ones. */
const CHOSEN_FROM = 2500;
const GROUPED = 10_000;
const CAPTIONED = 500;

const LARGEST_GROUP = 48;
const LEAST_GROUP_COSINE = 0.4;

/** Other queries get a turn after this many rows of cosines. */
const ROWS_A_STEP = 48;

/**
 * The `top` of the `open` items that best stand for them all, given that the `captioned` ones stand for their
 * own look-alikes already. All of them must have been looked at, and are compared by `senses`.
 */
export async function chooseNext(
  graph: ItemGraph,
  spreads: Spreads,
  { senses, open, captioned }: { senses: string[]; open: Node[]; captioned: Node[] },
  top: number,
): Promise<NextChoice[]> {
  // The graph may change between steps, so all that is needed of it is read first.
  const views = new Views(graph, senses, spreads, VIEW);
  const appearanceOf = (item: Node) => views.of(item);
  const files = open.map((item) => graph.label(item));
  const members = spread([...open.keys()], GROUPED).map((index) => ({
    item: open[index],
    file: files[index],
    vector: appearanceOf(open[index]),
  }));
  const pool = spread(members, CHOSEN_FROM);
  const known = spread(captioned, CAPTIONED).map(appearanceOf);
  const floors = Float32Array.from(pool, ({ item, vector }) =>
    Math.max(
      0,
      ...captionedNeighbours(graph, senses, item).map((near) => likenessOf(dot(vector, appearanceOf(near)))),
    ),
  );

  const vectors = pool.map(({ vector }) => vector);
  await inSteps(vectors, known, (row, i) => {
    floors[i] = Math.max(floors[i], likenessOf(row[closestIn(row)]));
  });
  const chosen = await medoids(await likenessAmong(vectors), floors, top);
  const leaders = chosen.map(({ index }) => pool[index]);
  const groups = await groupsAround(leaders, members);
  const choices = chosen.map(({ gain }, i) => ({
    file: leaders[i].file,
    group: groups[i],
    worth: (gain * open.length) / pool.length,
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

async function likenessAmong(vectors: Float32Array[]): Promise<Float32Array[]> {
  const likeness = vectors.map(() => new Float32Array(vectors.length));
  for (let start = 0; start < vectors.length; start += ROWS_A_STEP) {
    const end = start + ROWS_A_STEP;
    await inSteps(vectors.slice(start, end), vectors.slice(0, end), (row, offset) => {
      const i = start + offset;
      for (let j = 0; j <= i; j++) likeness[i][j] = likeness[j][i] = likenessOf(row[j]);
    });
  }
  return likeness;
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
