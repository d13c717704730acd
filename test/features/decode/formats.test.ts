import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'bmp-ts';
import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { decodePixels, pictureSize, thumbnail } from '../../../src/features/decode/index';
import { bricks, draw } from '../pictures';

const halves = (x) => (x < 0.5 ? [255, 0, 0] : [0, 0, 255]);
const jpeg = (paint, width, height) => draw(paint, width, height).jpeg().toBuffer();

/** The strongest channel in each quarter: 'rbrb' is red on the left and blue on the right. */
async function quarters(bytes) {
  const pixels = await decodePixels(bytes, { width: 2, height: 2 });
  const strongest = (pixel) => 'rgb'[pixel.indexOf(Math.max(...pixel))];
  return [0, 3, 6, 9].map((at) => strongest(pixels.subarray(at, at + 3))).join('');
}

/** A TIFF with one directory for each page of `[tags, data]`. */
function tiff(pages, opening = 'II*\0') {
  const head = Buffer.alloc(512);
  head.write(opening, 'latin1');
  let [at, offset] = [4, head.length];
  for (const [tags, data] of pages) {
    const entries = Object.entries({ ...tags, 273: offset });
    at = head.writeUInt16LE(entries.length, head.writeUInt32LE(at + 4, at));
    for (const [tag, value] of entries) {
      head.writeUInt16LE(4, head.writeUInt16LE(Number(tag), at));
      at = head.writeUInt32LE(value, head.writeUInt32LE(1, at + 4));
    }
    offset += data.length;
  }
  return Buffer.concat([head, ...pages.map(([, data]) => data)]);
}

const dng = async (orientation) =>
  tiff([
    [{ 262: 6, 274: orientation }, await jpeg(bricks, 24, 16)],
    [{ 262: 34892 }, await jpeg(bricks, 192, 128)],
    [{ 262: 6 }, await jpeg(halves, 96, 64)],
  ]);

describe('a RAW file', () => {
  it.each([
    [1, 96, 'rbrb'],
    [3, 96, 'brbr'],
    [6, 64, 'rrbb'],
    [8, 64, 'bbrr'],
  ])('is its preview, not its thumbnail or sensor data, in orientation %i', async (turn, width, colours) => {
    expect((await pictureSize(await dng(turn))).width).toBe(width);
    expect(await quarters(await dng(turn))).toBe(colours);
  });

  it('is turned once, whether the file, its preview or both say so', async () => {
    const plain = await jpeg(halves, 96, 64);
    const tagged = await sharp(plain).withMetadata({ orientation: 6 }).toBuffer();
    const files = [
      Buffer.concat([Buffer.from('\0\0\0\x18ftypcrx CMT1'), tiff([[{ 274: 6 }, plain]])]),
      Buffer.concat([Buffer.from('FUJIFILMCCD-RAW '), tagged]),
      tiff([[{ 274: 6 }, tagged]], 'IIU\0'),
    ];
    for (const file of files) expect(await quarters(file)).toBe('rrbb');
  });

  it('is named as the problem when it has no preview or is cut short', async () => {
    await expect(quarters(tiff([[{ 262: 32803 }, Buffer.alloc(64)]]))).rejects.toThrow(
      'RAW file has no preview',
    );
    await expect(quarters((await dng(1)).subarray(0, -40))).rejects.toThrow('RAW file is damaged');
  });

  it('gives a size or a plain message, whatever byte of its directories is damaged', async () => {
    const whole = await dng(6);
    await fc.assert(
      fc.asyncProperty(fc.nat(120), fc.nat(255), async (at, byte) => {
        const answer = await pictureSize(whole.with(at, byte)).then(JSON.stringify, String);
        expect(answer).toMatch(/width|^Error: The (RAW|file|picture)/);
      }),
    );
  });
});

describe('a BMP file', () => {
  const [red, blue] = [
    [0, 0, 0, 255],
    [0, 255, 0, 0],
  ];
  const bmp = () => encode({ width: 2, height: 2, data: Buffer.from([red, blue, red, blue].flat()) }).data;

  it('is opaque and has its colours', async () => {
    expect(await quarters(bmp())).toBe('rbrb');
    expect((await sharp(await thumbnail(bmp(), 8)).stats()).isOpaque).toBe(true);
  });

  it('is refused when it is cut short or over the pixel limit', async () => {
    await expect(quarters(bmp().subarray(0, 56))).rejects.toThrow('BMP file is damaged');
    const huge = bmp();
    huge.writeInt32LE(-40_000, huge.writeInt32LE(40_000, 18));
    await expect(quarters(huge)).rejects.toThrow('more than 500 megapixels');
  });
});

describe('a HEIC file', () => {
  // 96 by 64, red on the left and blue on the right, to be turned a quarter clockwise.
  const heic = readFileSync(join(__dirname, 'sideways.heic'));

  it('is upright', async () => {
    expect(await pictureSize(heic)).toEqual({ width: 64, height: 96 });
    expect(await quarters(heic)).toBe('rrbb');
  });

  it.each([100, -20])('is named as the problem when it ends at byte %i', async (end) => {
    await expect(quarters(heic.subarray(0, end))).rejects.toThrow('HEIC file is damaged');
  });
});
