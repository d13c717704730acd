import sharp from 'sharp';
import { pictureOf, type VideoFrame } from './frames';

/** The frames that a strip is made of: one large, and the others in order beside it. */
export const STRIP_FRAMES = 4;
const LARGE = 1;

/** A WebP of at most `size` pixels a side. The small frames run along the long side, to keep the whole squarish. */
export async function drawStrip(frames: VideoFrame[], size: number): Promise<Uint8Array> {
  const large = frames[Math.min(LARGE, frames.length - 1)];
  const small = frames.filter((frame) => frame !== large);
  if (small.length < STRIP_FRAMES - 1) return drawFrame(large, size);

  const wide = large.width >= large.height;
  const shape = wide ? large.height / large.width : large.width / large.height;
  const gap = Math.round(size / 128);
  // Along the strip, and across it.
  const length = Math.floor(Math.min(size, (size - gap) / (shape * (1 + 1 / small.length))));
  const smallLength = Math.floor((length - gap * (small.length - 1)) / small.length);
  const [depth, smallDepth] = [length, smallLength].map((side) => Math.floor(side * shape));
  if (smallDepth < 1) return drawFrame(large, size);

  const sized = (along: number, across: number) =>
    wide ? { width: along, height: across } : { width: across, height: along };
  const tile = async (
    frame: VideoFrame,
    size: ReturnType<typeof sized>,
    corner: ReturnType<typeof sized>,
  ) => ({
    input: await pictureOf(frame)
      .resize({ ...size, fit: 'fill' })
      .raw()
      .toBuffer(),
    raw: { ...size, channels: 3 as const },
    left: corner.width,
    top: corner.height,
  });
  const stride = (length - smallLength) / (small.length - 1);
  const tiles = await Promise.all([
    tile(large, sized(length, depth), sized(0, 0)),
    ...small.map((frame, i) =>
      tile(frame, sized(smallLength, smallDepth), sized(Math.round(i * stride), depth + gap)),
    ),
  ]);
  return sharp({ create: { ...sized(length, depth + gap + smallDepth), channels: 3, background: 'black' } })
    .composite(tiles)
    .removeAlpha()
    .webp({ effort: 2 })
    .toBuffer();
}

export function drawFrame(frame: VideoFrame, size: number): Promise<Uint8Array> {
  return pictureOf(frame)
    .resize(size, size, { fit: 'inside', withoutEnlargement: true })
    .webp({ effort: 2 })
    .toBuffer();
}
