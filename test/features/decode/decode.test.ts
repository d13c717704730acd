import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { thumbnail } from '../../../src/features/decode/index';
import { describePicture } from '../../../src/features/picture/index';
import { bricks, cross, disc, draw, meadow, png } from '../pictures';

const vector = async (bytes) => (await describePicture(await bytes)).picture;
async function distance(first, second) {
  const [a, b] = [await vector(first), await vector(second)];
  return Math.hypot(...a.map((value, at) => value - b[at]));
}

const FORMATS = {
  JPEG: (picture) => picture.jpeg({ quality: 95 }),
  'progressive JPEG': (picture) => picture.jpeg({ quality: 95, progressive: true }),
  'CMYK JPEG': (picture) => picture.toColourspace('cmyk').jpeg({ quality: 95 }),
  PNG: (picture) => picture.png(),
  '16-bit PNG': (picture) => picture.toColourspace('rgb16').png(),
  'palette PNG': (picture) => picture.png({ palette: true, effort: 1 }),
  WebP: (picture) => picture.webp({ quality: 95 }),
  GIF: (picture) => picture.gif({ effort: 1 }),
  TIFF: (picture) => picture.tiff({ compression: 'lzw' }),
  AVIF: (picture) => picture.avif({ quality: 90, effort: 0 }),
};

describe.each(Object.entries(FORMATS))('a %s', (name, encode) => {
  it('is described much like the original', async () => {
    const copy = await distance(encode(draw(meadow)).toBuffer(), png(meadow));
    expect(copy).toBeLessThan((await distance(png(bricks), png(meadow))) / 2);
  });

  it('is refused when it is cut short', async () => {
    const whole = await encode(draw(meadow)).toBuffer();
    // A TIFF's directory comes last, and without it the file is not recognised.
    const reason = name === 'TIFF' ? /not a picture/ : /cut short/;
    await expect(vector(whole.subarray(0, Math.floor(whole.length * 0.7)))).rejects.toThrow(reason);
  });
});

describe('decoding', () => {
  it.each(['b-w', 'grey16'])('reads %s like the same greys in RGB', async (space) => {
    const greys = (x, y) => (disc(x, y) ? [0, 0, 0] : [255, 255, 255]);
    const grey = draw(greys, 128, 128).removeAlpha().toColourspace(space).png().toBuffer();
    expect(await distance(grey, png(greys, 128, 128))).toBeLessThan(0.01);
  });

  it('describes the first frame of an animation', async () => {
    const frames = [await png(bricks), await png(meadow)];
    const animation = sharp(frames, { join: { animated: true } })
      .gif({ effort: 1 })
      .toBuffer();
    expect(await distance(animation, frames[0])).toBeLessThan((await distance(animation, frames[1])) / 2);
  });

  it('turns a picture upright as its EXIF says', async () => {
    const sideways = await draw(meadow).rotate(270).png().toBuffer();
    const tagged = sharp(sideways).withMetadata({ orientation: 6 }).png().toBuffer();
    expect(await distance(tagged, png(meadow))).toBeLessThan((await distance(sideways, png(meadow))) / 4);
  });

  it.each([128, 300])('ignores colour hidden under transparency, at %i pixels', async (side) => {
    const over = (hidden) => png((x, y) => (disc(x, y) ? [200, 30, 30] : [...hidden(x, y), 0]), side, side);
    expect(await vector(over(meadow))).toEqual(await vector(over(bricks)));
  });

  it.each([0, 128, 255])('sees art of level %i on a transparent ground', async (level) => {
    const art = (shape) => png((x, y) => [level, level, level, shape(x, y) ? 255 : 0]);
    expect(await distance(art(disc), art(cross))).toBeGreaterThan(0.5);
  });

  it('accepts a JPEG with stray bytes between its segments', async () => {
    const clean = await draw(meadow).jpeg().toBuffer();
    const scan = clean.indexOf(Buffer.from([0xff, 0xda]));
    const stray = Buffer.concat([clean.subarray(0, scan), Buffer.from([1, 2, 3]), clean.subarray(scan)]);
    expect(await vector(stray)).toEqual(await vector(clean));
  });

  it('says why it refuses an empty file or a text', async () => {
    await expect(vector(new Uint8Array())).rejects.toThrow('The file is empty');
    await expect(vector(Buffer.from('<html>Not found</html>'))).rejects.toThrow(/not a picture/);
  });

  it('names the pixel limit', async () => {
    const huge = await png(meadow);
    huge.writeUInt32BE(40_000, 16);
    huge.writeUInt32BE(40_000, 20);
    huge.writeUInt32BE(crc32(huge.subarray(12, 29)), 29);
    await expect(vector(huge)).rejects.toThrow('The picture has more than 1000 megapixels');
  });
});

describe('a thumbnail', () => {
  const metadata = async (bytes, size) => sharp(await thumbnail(await bytes, size)).metadata();

  it('is an upright WebP within the size', async () => {
    const sideways = draw(meadow).withMetadata({ orientation: 6 }).jpeg().toBuffer();
    expect(await metadata(sideways, 96)).toMatchObject({ format: 'webp', width: 64, height: 96 });
  });

  it('keeps transparency and is never enlarged', async () => {
    const icon = png((x, y) => [0, 0, 0, disc(x, y) ? 255 : 0], 20, 10);
    expect(await metadata(icon, 96)).toMatchObject({ width: 20, height: 10, hasAlpha: true });
  });

  it.each(Object.keys(FORMATS))('keeps one row of a very thin %s', async (format) => {
    const strip = FORMATS[format](draw(meadow, 4000, 2)).toBuffer();
    expect(await metadata(strip, 96)).toMatchObject({ width: 96, height: 1 });
  });
});
