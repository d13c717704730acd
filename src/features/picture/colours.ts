import { softHistogram } from '../histogram';
import { type Planes, sideOf } from './planes';

/** Any number into 0..1, finest within `scale` of zero, where most values lie. */
const squash = (value: number, scale: number): number => 0.5 + (0.55 * value) / (Math.abs(value) + scale);

export function hueHistogram({ red, green, blue }: Planes): Float32Array {
  const [hue, saturation, value] = Array.from({ length: 3 }, () => new Float32Array(red.length));
  for (let pixel = 0; pixel < red.length; pixel++) {
    const r = red[pixel];
    const g = green[pixel];
    const b = blue[pixel];
    const most = Math.max(r, g, b);
    const range = most - Math.min(r, g, b);
    value[pixel] = most;
    if (range === 0) continue;
    saturation[pixel] = range / (most + 0.02);
    hue[pixel] = (most === r ? (g - b) / range : most === g ? 2 + (b - r) / range : 4 + (r - g) / range) / 6;
  }
  return softHistogram([
    { values: saturation, bins: 4 },
    { values: value, bins: 4 },
    { values: hue, bins: 12, cyclic: true },
  ]);
}

/** How colour changes from each pixel to the next, across and down, going from the darker to the lighter. */
export function colourStepHistogram({ lightness, greenRed, blueYellow }: Planes): Float32Array {
  const side = sideOf(lightness);
  const count = 2 * (lightness.length - side);
  const [lighter, redder, yellower] = Array.from({ length: 3 }, () => new Float32Array(count));
  for (let step = 0; step < count; step++) {
    const from = step >> 1;
    const to = from + (step & 1 ? side : 1);
    const sign = lightness[to] > lightness[from] ? 1 : -1;
    lighter[step] = 2 * squash(sign * (lightness[to] - lightness[from]), 0.06) - 1;
    redder[step] = squash(sign * (greenRed[to] - greenRed[from]), 0.02);
    yellower[step] = squash(sign * (blueYellow[to] - blueYellow[from]), 0.02);
  }
  return softHistogram([
    { values: lighter, bins: 3 },
    { values: redder, bins: 7 },
    { values: yellower, bins: 7 },
  ]);
}
