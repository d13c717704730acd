import { EUCLIDEAN, kMeans } from '../../math/k-means';
import { type BoxEdges, boundingBox } from '../box';
import type { Features } from '../kinds';
import {
  halve,
  lineStrength,
  type Plane,
  type Planes,
  positions,
  roughness,
  shrink,
  sideOf,
} from '../picture/planes';

const GRID = 3;
const ROUNDS = 6;
/** The weight of position against colour in the distance. It was tuned on Corel5k's training photos. */
const POSITION_WEIGHT = 0.4;

/** The pixels of each segment, by k-means on the planes' values and position, started from a grid. */
function segment(planes: Plane[]): number[][] {
  const side = sideOf(planes[0]);
  const points: Float32Array[] = [];
  const labels: number[] = [];
  for (let pixel = 0; pixel < side * side; pixel++) {
    const x = (pixel % side) / side;
    const y = Math.floor(pixel / side) / side;
    const point = new Float32Array(2 + planes.length);
    point[0] = x * POSITION_WEIGHT;
    point[1] = y * POSITION_WEIGHT;
    for (let plane = 0; plane < planes.length; plane++) point[2 + plane] = planes[plane][pixel];
    points.push(point);
    labels.push(Math.floor(y * GRID) * GRID + Math.floor(x * GRID));
  }
  return kMeans(points, labels, ROUNDS, EUCLIDEAN);
}

/** Pixels a side at which a picture is cut into regions. */
const SIDE = 32;
const POSITIONS = positions(SIDE);
/** Across, down and the two diagonals. */
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];
/** Keeps the noise of a smooth region from counting as a direction. */
const FAINT_TEXTURE = 0.004;

/**
 * The regions of Pan, Yang, Duygulu and Faloutsos (section 3.2), with 30 numbers each: 12 for colour (the
 * mean and deviation of L*a*b* and RGB), 12 for texture, and 6 for position, size and shape.
 */
export function describeRegions(planes: Planes): Features {
  const { red, green, blue, lightness, greenRed, blueYellow } = planes;
  const reduce = (plane: Plane) => shrink(plane, SIDE);
  const colours = [lightness, greenRed, blueYellow, red, green, blue].map(reduce);
  const half = halve(lightness);
  const lines = [lightness, half, halve(half)].map((scale) =>
    DIRECTIONS.map(([dx, dy]) => reduce(lineStrength(scale, dx, dy))),
  );
  const roughnesses = [halve(greenRed), halve(blueYellow), lightness].map((plane) =>
    reduce(roughness(plane)),
  );

  const regions: number[] = [];
  const boxes: number[] = [];
  for (const pixels of segment(colours.slice(0, 3))) {
    const box = boundingBox(pixels, SIDE, SIDE);
    boxes.push(...box);
    regions.push(
      ...colours.flatMap((plane) => [mean(plane, pixels), Math.sqrt(deviation(plane, pixels))]),
      ...lines.flatMap((strengths) => texture(strengths.map((plane) => mean(plane, pixels)))),
      ...roughnesses.map((plane) => mean(plane, pixels)),
      ...geometry(pixels, box),
    );
  }
  return { regions: Float32Array.from(regions), boxes: Float32Array.from(boxes) };
}

/** The four responses rise and fall together, so they are given as their strength and two contrasts. */
function texture([across, down, falling, rising]: number[]): number[] {
  const total = across + down + falling + rising + FAINT_TEXTURE;
  return [Math.sqrt(total), (across - down) / total, (across + down) / total];
}

/** Centre, size, spread, orientation (from -1, upright, to 1, lying) and the share of its box that it fills. */
function geometry(pixels: number[], [, , width, height]: BoxEdges): number[] {
  const { across, down } = POSITIONS;
  const area = pixels.length / SIDE ** 2;
  const [wide, tall] = [deviation(across, pixels), deviation(down, pixels)];
  const spread = wide + tall + 1 / SIDE;
  return [
    mean(across, pixels),
    mean(down, pixels),
    Math.sqrt(area),
    spread,
    (wide - tall) / spread,
    area / (width * height),
  ];
}

function mean(plane: Plane, pixels: number[]): number {
  let sum = 0;
  for (const pixel of pixels) sum += plane[pixel];
  return sum / pixels.length;
}

function deviation(plane: Plane, pixels: number[]): number {
  const centre = mean(plane, pixels);
  let sum = 0;
  for (const pixel of pixels) sum += (plane[pixel] - centre) ** 2;
  return Math.sqrt(sum / pixels.length);
}
