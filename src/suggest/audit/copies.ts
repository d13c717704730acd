import { MixedMediaGraph, type Node } from '../../graph/index';
import { dot, mean, normalise } from '../../math/index';
import { lookAlikes } from './outliers';

/** A miniature is a picture stretched to a square of this side, as 8-bit RGB or RGBA. */
export const MINIATURE_SIDE = 40;
const SIDE = MINIATURE_SIDE;
const OUTLINE_SIDE = 8;
const OUTLINE_LENGTH = OUTLINE_SIDE ** 2;

const cellOf = (position: number) => Math.floor((position * OUTLINE_SIDE) / SIDE);
const OUTLINE_CELLS = Uint8Array.from(
  { length: SIDE * SIDE },
  (_, pixel) => cellOf(pixel / SIDE) * OUTLINE_SIDE + cellOf(pixel % SIDE),
);

/** Gives luma, and the blue and red differences from it. */
type MiniaturePlanes = (plane: number) => Float32Array;
const LUMA = 0;
/** The shares of a picture that are cut from its left, top, right and bottom. */
type Crop = number[];

/** The constants below were chosen on copies of Corel5k's training pictures and the demo's. */
const MOST_CROPPED = 0.1;
const SHAPE_TOLERANCE = 0.02;
const CROP_STEPS = [0.04, 0.02, 0.01, 0.005, 0.0025];
/** Strong compression spoils colour more than it does luma. */
const PLANE_WEIGHTS = [1, 0.4, 0.4];
/** In levels of 255: the most that copies differ by at any one spot, and on average. */
const WORST_SPOT = 20;
const MEAN_ERROR = 4.5;
/** The mean error is also held to this share of the picture's contrast, so that faint pictures are told apart. */
const ERROR_BY_CONTRAST = 0.2;

/** Every `stride`-th pixel is compared, and an edge may be `slack` pixels off, as resampling leaves it. */
type Precision = { stride: number; slack: number };
const SEARCHING: Precision = { stride: 3, slack: 0 };
const JUDGING: Precision = { stride: 1, slack: 0.25 };

/** Edges to move together in the search for a crop: each alone, a zoom, and a zoom along either axis. */
const MOVES = ['1000', '0100', '0010', '0001', '1111', '1010', '0101'].flatMap((edges) =>
  [1, -1].map((sign) => [...edges].map((edge) => sign * Number(edge))),
);

/** One for an opaque picture. One with transparency is shown on each background that a JPEG copy could have. */
function renderingsOf(miniature: Uint8Array): MiniaturePlanes[] {
  const transparent =
    miniature.length === 4 * SIDE * SIDE && miniature.some((value, at) => at % 4 === 3 && value < 255);
  return (transparent ? [255, 0] : [0]).map((background) => planesOf(miniature, background));
}

const unblurred = new Float32Array(SIDE * SIDE);
const halfBlurred = new Float32Array(SIDE * SIDE);

/** Slightly blurred, so that resampling changes them little. Most pairs are told apart before colour is looked at. */
function planesOf(miniature: Uint8Array, background: number): MiniaturePlanes {
  const channels = miniature.length / (SIDE * SIDE);
  const planes: Float32Array[] = [];
  function render(plane: number): Float32Array {
    for (let pixel = 0, at = 0; pixel < SIDE * SIDE; pixel++, at += channels) {
      const alpha = channels === 4 ? miniature[at + 3] / 255 : 1;
      const luma = 0.299 * miniature[at] + 0.587 * miniature[at + 1] + 0.114 * miniature[at + 2];
      unblurred[pixel] =
        plane === LUMA
          ? alpha * luma + (1 - alpha) * background
          : alpha * (miniature[plane === 1 ? at + 2 : at] - luma);
    }
    return blurAndTranspose(blurAndTranspose(unblurred, halfBlurred), new Float32Array(SIDE * SIDE));
  }
  return (plane) => (planes[plane] ??= render(plane));
}

function blurAndTranspose(plane: Float32Array, blurred: Float32Array): Float32Array {
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0, at = y * SIDE; x < SIDE; x++, at++) {
      const around = plane[x > 0 ? at - 1 : at] + plane[x < SIDE - 1 ? at + 1 : at];
      blurred[x * SIDE + y] = plane[at] / 2 + around / 4;
    }
  }
  return blurred;
}

/** The coarse layout of light and dark, as a unit vector. Those of flat pictures are told by their level. */
function outlineOf(planes: MiniaturePlanes): Float32Array {
  const luma = planes(LUMA);
  const outline = new Float32Array(OUTLINE_LENGTH);
  for (let pixel = 0; pixel < luma.length; pixel++) outline[OUTLINE_CELLS[pixel]] += luma[pixel] + 1;
  const level = mean(outline);
  return normalise(outline.map((value) => value - 0.99 * level));
}

/** How a part of `whole` differs from all of `part`, away from the border. */
function compare(
  whole: Float32Array,
  part: Float32Array,
  [left, top, right, bottom]: Crop,
  { stride, slack }: Precision,
) {
  let squares = 0;
  let count = 0;
  let worst = 0;
  for (let row = 1; row < SIDE - 1; row += stride) {
    const y = top * SIDE + (row + 0.5) * (1 - top - bottom) - 0.5;
    for (let column = 1; column < SIDE - 1; column += stride) {
      const x = left * SIDE + (column + 0.5) * (1 - left - right) - 0.5;
      const at = (y | 0) * SIDE + (x | 0);
      const across = x - (x | 0);
      const above = whole[at] + across * (whole[at + 1] - whole[at]);
      const below = whole[at + SIDE] + across * (whole[at + SIDE + 1] - whole[at + SIDE]);
      const slope = Math.abs(below - above) + Math.abs(whole[at + 1] - whole[at]);
      const value = above + (y - (y | 0)) * (below - above);
      const difference = Math.max(0, Math.abs(value - part[row * SIDE + column]) - slack * slope);
      squares += difference * difference;
      count++;
      if (difference > worst) worst = difference;
    }
  }
  return { error: Math.sqrt(squares / count), worst };
}

/** Descends from no crop, in ever finer steps, and gives up once the error is far beyond `tolerance`. */
function bestCrop(whole: Float32Array, part: Float32Array, tolerance: number): Crop | undefined {
  let best = { crop: [0, 0, 0, 0], error: compare(whole, part, [0, 0, 0, 0], SEARCHING).error };
  for (const step of CROP_STEPS) {
    for (let start: Crop | undefined; start !== best.crop; ) {
      start = best.crop;
      for (const move of MOVES) {
        const crop = start.map((edge, index) => edge + step * move[index]);
        if (crop.some((edge) => edge < -1e-9 || edge > MOST_CROPPED)) continue;
        const { error } = compare(whole, part, crop, SEARCHING);
        if (error < best.error) best = { crop, error };
      }
    }
    if (best.error > tolerance * (2 + 100 * step)) return undefined;
  }
  return best.crop;
}

/** A crop must account for the change of shape, or make none: any other only lines up two like patterns. */
function explains([left, top, right, bottom]: Crop, widening: number): boolean {
  const shape = (1 - left - right) / (1 - top - bottom);
  return [widening, 1].some((expected) => Math.abs(shape / expected - 1) < SHAPE_TOLERANCE);
}

function contrastOf(plane: Float32Array): number {
  const level = mean(plane);
  return Math.sqrt(Math.max(0, dot(plane, plane) / plane.length - level * level));
}

/**
 * Below 1 for copies, of which either may be a little cropped, and 0 for the same pixels. `widening` is the
 * ratio of b's width to its height, over a's.
 */
function differenceOf(a: MiniaturePlanes[], b: MiniaturePlanes[], widening: number): number {
  if (a.length !== b.length)
    return Math.min(...a.flatMap((one) => b.map((other) => differenceOn(one, other, widening))));
  return a.reduce(
    (worst, planes, background) =>
      worst < 1 ? Math.max(worst, differenceOn(planes, b[background], widening)) : worst,
    0,
  );
}

function differenceOn(a: MiniaturePlanes, b: MiniaturePlanes, widening: number): number {
  const tolerance = Math.min(MEAN_ERROR, 0.5 + ERROR_BY_CONTRAST * contrastOf(a(LUMA)));
  const within = (whole: MiniaturePlanes, part: MiniaturePlanes, shape: number) => {
    const crop = bestCrop(whole(LUMA), part(LUMA), tolerance);
    if (!crop || !explains(crop, shape)) return Number.POSITIVE_INFINITY;
    const differences = PLANE_WEIGHTS.map((weight, plane) => {
      const { error, worst } = compare(whole(plane), part(plane), crop, JUDGING);
      return weight * Math.max(error / tolerance, worst / WORST_SPOT);
    });
    return Math.max(...differences);
  };
  return Math.min(within(a, b, widening), within(b, a, 1 / widening));
}

/** How many pictures each is compared with: the nearest by outline, and as many by its vector. */
export const CANDIDATES = 4;
/** Outlines agree at least this well, by cosine, even after the largest crop. */
const LEAST_AGREEMENT = 0.6;

/** Pictures, named by their contents, and the pairs of copies among them, each with its difference from 0 to 1. */
export interface CopySearch {
  searched: string[];
  pairs: [string, string, number][];
}

/** Up to this many new pictures are each compared with all outlines, sooner than an index of those is built. */
const FEW_NEW = 500;

/**
 * `shapes` has each picture's width over its height. `alike` proposes candidates, and finds the crops that outlines
 * miss. `linkInBulk` may find the outlines' neighbours sooner than comparing every pair does. What was searched
 * `before` is searched again only if it has lost a copy, which may have stood in the way of another.
 */
export function copiesAmong(
  shapes: Map<string, number>,
  miniatureOf: (content: string) => Uint8Array | undefined,
  alike: (content: string) => string[],
  linkInBulk: (graph: MixedMediaGraph, attribute: string) => void,
  before: CopySearch = { searched: [], pairs: [] },
): CopySearch {
  const searched = new Set(before.searched.filter((content) => shapes.has(content)));
  const pairs = before.pairs.filter(([a, b]) => {
    const holds = shapes.has(a) && shapes.has(b);
    if (!holds) for (const content of [a, b]) searched.delete(content);
    return holds;
  });
  const due = [...shapes.keys()].filter((content) => !searched.has(content) && miniatureOf(content));
  if (due.length === 0) return { searched: [...searched], pairs };

  const renderingsAt = (content: string) => {
    const miniature = miniatureOf(content);
    return miniature ? renderingsOf(miniature) : [];
  };
  const graph = new MixedMediaGraph({
    looks: { kind: 'vectors', dimensions: OUTLINE_LENGTH, k: CANDIDATES, metric: 'dot' },
  });
  const outlines = new Map(
    [...shapes.keys()].map((content) => [content, renderingsAt(content).map(outlineOf)]),
  );
  for (const [content, looks] of outlines) graph.set(content, { looks }, { defer: true });
  if (searched.size === 0 || due.length > FEW_NEW) {
    linkInBulk(graph, 'looks');
    graph.link();
  }
  const agree = (a: string, b: string) =>
    outlines.get(a)?.some((one) => outlines.get(b)?.some((other) => dot(one, other) >= LEAST_AGREEMENT));

  const keyOf = (a: string, b: string) => (a < b ? `${a} ${b}` : `${b} ${a}`);
  const compared = new Set(pairs.map(([a, b]) => keyOf(a, b)));
  for (const content of due) {
    const item = graph.objectNode(content) as Node;
    graph.linkObject(item);
    const renderings = renderingsAt(content);
    const nearest = lookAlikes(graph, item).slice(0, CANDIDATES * renderings.length);
    for (const other of [...nearest.map(({ file }) => file), ...alike(content)]) {
      if (other === content || !agree(content, other) || compared.has(keyOf(content, other))) continue;
      compared.add(keyOf(content, other));
      const widening = (shapes.get(other) ?? 1) / (shapes.get(content) ?? 1);
      const difference = differenceOf(renderings, renderingsAt(other), widening);
      if (difference < 1) pairs.push([content, other, difference]);
    }
    searched.add(content);
  }
  return { searched: [...searched], pairs };
}
