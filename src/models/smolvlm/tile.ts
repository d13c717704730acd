/**
 * The decoder of pictures shrinks by Lanczos's kernel, as SmolVLM's publisher does, but enlarges by a cubic one. That
 * alone moved the predictions more than all rounding to eight bits, so a small picture is enlarged here.
 */
import type { DecodablePicture } from '../../features/kinds';

const [LOBES, CHANNELS] = [3, 3];

/** RGB bytes, stretched to a square with `side` pixels a side. */
export async function readTile(picture: DecodablePicture, side: number): Promise<Uint8Array> {
  if (picture.scalable) return picture.pixels({ width: side, height: side });
  const [width, height] = [picture.size.width, picture.size.height].map((length) => Math.min(length, side));
  const widened = enlarge(await picture.pixels({ width, height }), width, side, CHANNELS);
  return enlarge(widened, height, side, side * CHANNELS);
}

const sinc = (x: number) => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));

/** Enlarges one axis of an array, along which neighbours are `stride` bytes apart. */
function enlarge(bytes: Uint8Array, from: number, to: number, stride: number): Uint8Array {
  if (from === to) return bytes;
  const lines = bytes.length / (from * stride);
  const enlarged = new Uint8ClampedArray(lines * to * stride);
  for (let place = 0; place < to; place++) {
    const centre = ((place + 0.5) * from) / to - 0.5;
    const first = Math.max(Math.ceil(centre - LOBES), 0);
    const distances = Array.from(
      { length: Math.min(Math.ceil(centre + LOBES), from) - first },
      (_, tap) => first + tap - centre,
    );
    const weights = distances.map((distance) => sinc(distance) * sinc(distance / LOBES));
    const total = weights.reduce((sum, weight) => sum + weight);
    for (let line = 0; line < lines; line++) {
      for (let at = 0; at < stride; at++) {
        let sum = 0;
        for (let tap = 0; tap < weights.length; tap++)
          sum += weights[tap] * bytes[(line * from + first + tap) * stride + at];
        enlarged[(line * to + place) * stride + at] = sum / total;
      }
    }
  }
  return new Uint8Array(enlarged.buffer);
}
