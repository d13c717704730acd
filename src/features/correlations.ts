import type { Plane } from './picture/planes';

/** A variance that keeps the noise of a nearly flat plane from looking like structure. */
const VARIANCE_FLOOR = 1e-5;

/** The correlation of each pair of planes: region covariance (Tuzel, Porikli and Meer, 2006), normalised. */
export function correlations(planes: Plane[]): Float32Array {
  const units = planes.map(toUnit);
  return Float32Array.from(units.flatMap((unit, at) => units.slice(0, at).map((other) => dot(unit, other))));
}

function toUnit(plane: Plane): Plane {
  const unit = new Float32Array(plane.length);
  let sum = 0;
  for (let pixel = 0; pixel < plane.length; pixel++) sum += plane[pixel];
  for (let pixel = 0; pixel < plane.length; pixel++) unit[pixel] = plane[pixel] - sum / plane.length;
  const scale = 1 / Math.sqrt(dot(unit, unit) + VARIANCE_FLOOR * plane.length);
  for (let pixel = 0; pixel < plane.length; pixel++) unit[pixel] *= scale;
  return unit;
}

function dot(first: Plane, second: Plane): number {
  let sum = 0;
  for (let pixel = 0; pixel < first.length; pixel++) sum += first[pixel] * second[pixel];
  return sum;
}
