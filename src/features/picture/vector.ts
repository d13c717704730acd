import { mean, sum, sumOfProducts } from '../../math/statistics';

import {
  colourStepHistogram,
  edgeHistogram,
  hueHistogram,
  patternHistogram,
  softHistogram,
} from './histograms';
import { halve, lineStrength, type Plane, type Planes, positions, roughness, SIDE } from './planes';

/** A variance that keeps the noise of a nearly flat plane from looking like structure. */
const VARIANCE_FLOOR = 1e-5;

/** The correlation of each pair of planes: region covariance (Tuzel, Porikli and Meer, 2006), normalised. */
function correlations(planes: Plane[]): Float32Array {
  const units = planes.map(toUnit);
  return Float32Array.from(
    units.flatMap((unit, at) => units.slice(0, at).map((other) => sumOfProducts(unit, other))),
  );
}

function toUnit(plane: Plane): Plane {
  const unit = new Float32Array(plane.length);
  const centre = mean(plane);
  for (let pixel = 0; pixel < plane.length; pixel++) unit[pixel] = plane[pixel] - centre;
  const scale = 1 / Math.sqrt(sumOfProducts(unit, unit) + VARIANCE_FLOOR * plane.length);
  for (let pixel = 0; pixel < plane.length; pixel++) unit[pixel] *= scale;
  return unit;
}

const { across, down } = positions(SIDE / 2);
/** From 0 at the centre to about 1 in the corners. */
const outward = across.map((x, pixel) => 1.6 * Math.hypot(x - 0.5, down[pixel] - 0.5));

/**
 * Colour, shape and texture in one vector. The blocks and their weights were chosen by leave-one-out
 * kernel ridge on Corel5k's training photos and on emoji together, so that colour does not drown shape.
 */
export function pictureVector(planes: Planes): Float32Array {
  const half: Planes = {
    red: halve(planes.red),
    green: halve(planes.green),
    blue: halve(planes.blue),
    lightness: halve(planes.lightness),
    greenRed: halve(planes.greenRed),
    blueYellow: halve(planes.blueYellow),
  };
  const [fine, medium, coarse] = [planes.lightness, half.lightness, halve(half.lightness)];
  const rough = halve(roughness(fine));
  const surfaces = { values: rough.map((value) => 1.5 * value), bins: 5 };
  const surfacesBy = (place: Plane) =>
    softHistogram([{ values: place, bins: 3 }, { values: medium, bins: 5 }, surfaces]);

  const blocks = [
    block(0.35, hueHistogram(half)),
    block(0.63, colourStepHistogram(half)),
    block(1.06, edgeHistogram(fine, { columns: 2, rows: 3, directions: 12, signed: false })),
    block(0.81, edgeHistogram(medium, { columns: 6, rows: 6, directions: 6, signed: false })),
    block(0.4, edgeHistogram(coarse, { columns: 4, rows: 4, directions: 8, signed: true })),
    block(1.06, patternHistogram(fine, 0.004)),
    block(0.98, patternHistogram(fine, 0.03)),
    block(0.42, patternHistogram(coarse, 0.004)),
    block(0.61, patternHistogram(half.greenRed, 0.01)),
    block(0.35, surfacesBy(down)),
    block(0.32, surfacesBy(outward)),
    correlations([down, outward, rough, ...colourAndTexture(fine, half)]).map((value) => 0.13 * value),
  ];
  return new Float32Array(blocks.flatMap((values) => [...values]));
}

function colourAndTexture(fine: Plane, { lightness, greenRed, blueYellow }: Planes): Plane[] {
  return [
    lightness,
    greenRed,
    blueYellow,
    greenRed.map((value, pixel) => Math.sqrt(value ** 2 + blueYellow[pixel] ** 2)),
    halve(lineStrength(fine, 1, 0)),
    halve(lineStrength(fine, 0, 1)),
    lineStrength(lightness, 1, 0),
    lineStrength(lightness, 0, 1),
    roughness(greenRed),
    roughness(blueYellow),
  ];
}

/** The cube root of each bin's share, so that a small object counts beside a large sky. */
function block(weight: number, counts: Float32Array): Float32Array {
  const total = sum(counts);
  return total === 0 ? counts : counts.map((count) => weight * Math.cbrt(count / total));
}
