import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { describePicture } from '../../../src/features/picture/index';
import { bricks, cross, disc, meadow, png } from '../pictures';

async function expectWellFormed(bytes, kind) {
  const description = await describePicture(bytes, { regional: kind === 'paper' });
  const { picture = [], regions = [], boxes = [] } = description;
  expect(picture.length).toBe(kind === 'paper' ? 0 : 1219);
  expect(regions.length).toBe((boxes.length / 4) * 30);
  expect(regions.length).toBeGreaterThan(0);
  expect([...picture, ...regions].every(Number.isFinite)).toBe(true);
  expect([...boxes].every((share) => share >= 0 && share <= 1)).toBe(true);
  expect(await describePicture(bytes, { regional: kind === 'paper' })).toEqual(description);
}

describe.each(['offline', 'paper'])('the %s description', (kind) => {
  it.each([
    ['black', () => [0, 0, 0], 64, 64],
    ['white', () => [255, 255, 255], 64, 64],
    ['wholly transparent', () => [9, 9, 9, 0], 64, 64],
    ['one-pixel', meadow, 1, 1],
    ['very wide', meadow, 20_000, 1],
    ['very tall', meadow, 1, 20_000],
  ])('of a %s picture is finite, repeatable and of the stated size', async (_name, paint, width, height) => {
    await expectWellFormed(await png(paint, width, height), kind);
  });

  it('of any pixels is finite, repeatable and of the stated size', async () => {
    const side = fc.integer({ min: 1, max: 150 });
    const palette = fc.array(fc.uint8Array({ minLength: 4, maxLength: 4 }), { minLength: 1 });
    const property = fc.asyncProperty(side, side, palette, async (width, height, colours) => {
      const paint = (x, y) => colours[Math.floor(x * 7 + y * 13) % colours.length];
      await expectWellFormed(await png(paint, width, height), kind);
    });
    await fc.assert(property, { numRuns: 20 });
  });
});

describe('the whole-picture vector', () => {
  async function nearest(query, candidates) {
    const vector = async (paint) => (await describePicture(await png(paint))).picture;
    const target = await vector(query);
    const vectors = await Promise.all(candidates.map(vector));
    const distances = vectors.map((other) => Math.hypot(...other.map((value, at) => value - target[at])));
    return candidates[distances.indexOf(Math.min(...distances))];
  }

  it('puts a shifted scene nearest to that scene', async () => {
    expect(await nearest((x, y) => meadow(x + 0.1, y - 0.05), [bricks, meadow])).toBe(meadow);
  });

  it('puts an icon nearer to its shape in another colour than to another shape in its colour', async () => {
    const icon = (shape, colour) => (x, y) => [...colour, shape(x, y) ? 255 : 0];
    const [red, blue] = [
      [200, 30, 30],
      [30, 60, 200],
    ];
    const blueDisc = icon(disc, blue);
    expect(await nearest(icon(disc, red), [icon(cross, red), blueDisc])).toBe(blueDisc);
  });
});

describe('regions', () => {
  it('number about ten, and one of them boxes an object', async () => {
    const { boxes } = await describePicture(await png(meadow), { regional: true });
    const all = Array.from({ length: boxes.length / 4 }, (_, at) => boxes.subarray(at * 4, at * 4 + 4));
    const sun = [0.13, 0.13, 0.24, 0.24];
    expect(all.length).toBeGreaterThanOrEqual(7);
    expect(all.length).toBeLessThanOrEqual(12);
    expect(all.some((box) => box.every((share, at) => Math.abs(share - sun[at]) < 0.05))).toBe(true);
  });
});
