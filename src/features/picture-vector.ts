import { halve, type Plane, type Planes, sideOf } from './planes';

/** Square-rooted histograms of colour and of local binary patterns at three scales. */
export function pictureVector(planes: Planes): Float32Array {
  const half = halve(planes.lightness);
  const blocks = [colours(planes), ...[planes.lightness, half, halve(half)].map(patterns)];
  return Float32Array.from(
    blocks.flatMap((counts) => {
      const total = counts.reduce((sum, count) => sum + count);
      return Array.from(counts, (count) => Math.sqrt(count / total));
    }),
  );
}

function colours({ red, green, blue }: Planes): Float32Array {
  const counts = new Float32Array(7 ** 3);
  const bin = (value: number) => Math.floor(value * 6.999);
  for (let at = 0; at < red.length; at++) counts[bin(red[at]) * 49 + bin(green[at]) * 7 + bin(blue[at])]++;
  return counts;
}

function patterns(plane: Plane): Float32Array {
  const side = sideOf(plane);
  const ring = [-side, 1, side, -1, -side - 1, side + 1];
  const counts = new Float32Array(64);
  for (let at = side + 1; at < plane.length - side - 1; at++) {
    let code = 0;
    for (let bit = 0; bit < 6; bit++) if (plane[at + ring[bit]] > plane[at] + 0.01) code |= 1 << bit;
    counts[code]++;
  }
  return counts;
}
