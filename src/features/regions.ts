import type { Description } from './kinds';
import type { Plane, Planes } from './planes';
import { MAX_SEGMENTS, segment } from './segments';
import { shrink, textureResponses } from './texture-filters';

const SIDE = 32;

/** The regions of Pan, Yang, Duygulu and Faloutsos, section 3.2: colour, texture, position and shape. */
export function describeRegions(planes: Planes): Description {
  const { red, green, blue, lightness, greenRed, blueYellow } = planes;
  const colours = [lightness, greenRed, blueYellow, red, green, blue].map((plane) => shrink(plane, SIDE));
  const textures = textureResponses(lightness, SIDE);
  const members: number[][] = Array.from({ length: MAX_SEGMENTS }, () => []);
  for (const [pixel, label] of segment(colours.slice(0, 3)).entries()) members[label].push(pixel);
  const regions: number[] = [];
  const boxes: number[] = [];
  for (const pixels of members.filter((pixels) => pixels.length > 0)) {
    const xs = pixels.map((pixel) => (pixel % SIDE) / SIDE);
    const ys = pixels.map((pixel) => Math.floor(pixel / SIDE) / SIDE);
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const [width, height] = [Math.max(...xs) + 1 / SIDE - left, Math.max(...ys) + 1 / SIDE - top];
    const within = (plane: Plane) => moments(pixels.map((pixel) => plane[pixel]));
    const area = pixels.length / SIDE ** 2;
    regions.push(...colours.flatMap(within), ...textures.map((plane) => Math.sqrt(within(plane)[0])));
    regions.push(...moments(xs), ...moments(ys), area, area / (width * height));
    boxes.push(left, top, width, height);
  }
  return { regions: Float32Array.from(regions), boxes: Float32Array.from(boxes) };
}

function moments(values: number[]): [mean: number, deviation: number] {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return [mean, Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length)];
}
