import { closeSync, openSync, truncateSync, writeSync } from 'node:fs';
import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { NoFfmpeg } from '../../../src/features/kinds';
import { soundExtractor } from '../../../src/features/sound';
import { CODINGS, chunk, describeWav, NO_FFMPEG, save, sequence, silence, tone, wav } from './sounds';

const beep = sequence([0.5, tone(440)]);

function patched(...fields) {
  const bytes = wav(beep);
  for (const [offset, value] of fields) bytes.writeUInt32LE(value, offset);
  return bytes;
}

describe('a WAV file', () => {
  it('plays back the samples asked for, whatever its coding, channels and other chunks', async () => {
    const extras = fc.array(
      fc.tuple(fc.constantFrom('LIST', 'bext', 'JUNK'), fc.uint8Array()).map((parts) => chunk(...parts)),
      { maxLength: 2 },
    );
    const forms = fc.record({
      rate: fc.constantFrom(8000, 11025, 48000),
      channels: fc.integer({ min: 1, max: 6 }),
      coding: fc.constantFrom(...Object.keys(CODINGS)),
      extensible: fc.boolean(),
      before: extras,
      after: extras,
    });
    await fc.assert(
      fc.asyncProperty(forms, fc.nat(3000), async (form, first) => {
        const path = save(wav(beep, form));
        const heard = await soundExtractor.listen(path, first / form.rate, 0.04, NO_FFMPEG);
        expect(heard.seconds).toBeCloseTo(0.04, 3);
        const bytes = Buffer.from(heard.wav);
        expect(bytes.readUInt32LE(24)).toBe(form.rate);
        const data = bytes.subarray(bytes.indexOf('data') + 8);
        const errors = Array.from({ length: Math.round(0.04 * form.rate) }, (_, i) =>
          Math.abs(data.readInt16LE(2 * i) / 32768 - beep.at((first + i) / form.rate)),
        );
        expect(Math.max(...errors)).toBeLessThan(0.02);
      }),
      { numRuns: 60 },
    );
  });

  it('plays to its end and no further', async () => {
    const path = save(wav(beep));
    expect((await soundExtractor.listen(path, 0.25, 30, NO_FFMPEG)).seconds).toBe(0.25);
    expect(await soundExtractor.listen(path, 1, 30, NO_FFMPEG)).toBeUndefined();
  });

  it.each([
    [0, 0],
    [36, 0],
    [0xffffffff, 0],
    [0xffffffff, 0xffffffff],
    [0x7ffff024, 0x7ffff000],
  ])('is read whole when its header gives the sizes %d and %d', async (riff, data) => {
    expect(await describeWav(patched([4, riff], [40, data]))).toEqual(await describeWav(wav(beep)));
  });

  it('is read as far as it goes when it is cut short', async () => {
    expect((await describeWav(wav(beep).subarray(0, 44 + 8001))).seconds).toBe(0.25);
  });

  it('gives a finite vector when some of its floats are not finite', async () => {
    const broken = sequence(
      [0.2, tone(440)],
      [0.01, () => Number.NaN],
      [0.01, () => 1 / 0],
      [0.2, tone(440)],
    );
    const { sound } = await describeWav(wav(broken, { coding: 'f32' }));
    expect(sound.every(Number.isFinite) && sound.some(Boolean)).toBe(true);
  });

  it.each([
    ['The file is empty', Buffer.alloc(0)],
    ['The file holds no sound', wav(sequence())],
    ['The WAV file is damaged or cut short', wav(beep).subarray(0, 30)],
    ['The sample rate, 4000000000 Hz, is not between', patched([24, 4e9])],
  ])('is refused with "%s"', async (message, bytes) => {
    await expect(describeWav(bytes)).rejects.toThrow(message);
  });

  it('waits for ffmpeg when its codec is ADPCM', async () => {
    await expect(describeWav(patched([20, 0x10011]))).rejects.toThrow(NoFfmpeg);
  });

  it('is sampled from end to end when it lasts hours', async () => {
    const [rate, hours] = [8000, 4];
    const path = save(wav(sequence(), { rate }));
    truncateSync(path, 44 + 2 * rate * 3600 * hours);
    const ending = wav(sequence([20, tone(440)]), { rate }).subarray(44);
    const file = openSync(path, 'r+');
    writeSync(file, ending, 0, ending.length, 44 + 2 * rate * (3600 * hours - 310));
    closeSync(file);
    const { seconds, moments } = await soundExtractor.describe(path, NO_FFMPEG);
    expect(seconds).toBe(3600 * hours);
    const heard = moments.filter(({ sound }) => sound);
    expect(heard.map(({ start, end }) => [Math.round(start / 60), end])).toEqual([[230, seconds]]);
  });
});

describe('a thumbnail', () => {
  it('shows time from left to right and pitch from bottom to top', async () => {
    const path = save(wav(sequence([1, tone(200)], [1, silence], [1, tone(5000)])));
    const picture = sharp(await soundExtractor.thumbnail(path, 120, NO_FFMPEG));
    expect(await picture.metadata()).toMatchObject({ format: 'webp', width: 120, height: 90 });
    const grey = await picture.greyscale().raw().toBuffer();
    const column = (x) => Array.from({ length: 70 }, (_, y) => grey[y * 120 + x]);
    const brightest = (x) => column(x).indexOf(Math.max(...column(x)));
    for (const x of [2, 36]) expect(brightest(x)).toBeGreaterThan(55);
    for (const x of [44, 76]) expect(Math.max(...column(x))).toBeLessThan(50);
    for (const x of [84, 117])
      expect(
        column(x)
          .slice(0, 15)
          .some((value) => value > 150),
      ).toBe(true);
  });

  it('is drawn for a single silent sample', async () => {
    const path = save(wav(sequence([1 / 16000, silence])));
    expect((await sharp(await soundExtractor.thumbnail(path, 64, NO_FFMPEG)).metadata()).width).toBe(64);
  });
});
