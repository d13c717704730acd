import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { describeWav, distance, sequence, silence, syllables, tone, wav } from './sounds';

const word = syllables(500, 1200, 2400);
const vectorOf = async (parts, options) => (await describeWav(wav(sequence(...parts), options))).sound;

describe("a sound's vector", () => {
  it.each([
    ['at 8 kHz', word, { rate: 8000 }],
    ['at 44.1 kHz in stereo', word, { rate: 44100, channels: 2 }],
    ['in 8 bits', word, { coding: 'u8' }],
    ['30 dB quieter', word, { gain: 0.03 }],
    ['between silences', [[1.234, silence], ...word, [3, silence]], {}],
  ])('is far nearer to itself %s than to its syllables in another order', async (_, parts, options) => {
    const original = await vectorOf(word);
    const reversed = distance(original, await vectorOf(word.toReversed()));
    expect(distance(original, await vectorOf(parts, options))).toBeLessThan(reversed / 5);
  });

  it('tells a steady tone from a pulsing one better than one pulsing tone from another', async () => {
    const pulsing = (beats) => (time) => tone(800)(time) * Math.sin(Math.PI * beats * time) ** 2;
    const [steady, five, six] = await Promise.all(
      [tone(800), pulsing(5), pulsing(6)].map((sound) => vectorOf([[3, sound]])),
    );
    expect(distance(five, six)).toBeLessThan(distance(five, steady) / 3);
  });

  it('tells whistles above 4 kHz apart', async () => {
    const [low, same, high] = await Promise.all(
      [4500, 4510, 6500].map((hertz) => vectorOf([[1, tone(hertz)]])),
    );
    expect(distance(low, same)).toBeLessThan(distance(low, high) / 2);
  });

  it('is zeros for silence', async () => {
    expect(await vectorOf([[2, silence]])).toEqual((await vectorOf(word)).fill(0));
  });
});

describe('moments', () => {
  it('are cut where the sound changes, and each is like that sound alone', async () => {
    const parts = [300, 2000, 900].map((hertz) => [2, tone(hertz)]);
    const { moments } = await describeWav(wav(sequence(...parts)));
    expect(moments.map(({ end }) => Number(end.toFixed(1)))).toEqual([2, 4, 6]);
    for (const [i, part] of parts.entries()) {
      const alone = await vectorOf([part]);
      const distances = moments.map(({ sound }) => distance(sound, alone));
      expect(distances.indexOf(Math.min(...distances))).toBe(i);
    }
  });

  it('start with a word that follows a long silence, and keep it whole', async () => {
    const { moments } = await describeWav(wav(sequence([5, silence], ...word, [4, silence])));
    const spoken = moments.find(({ end }) => end > 5.1);
    expect(spoken.start).toBeCloseTo(5, 0.5);
    expect(spoken.end).toBeGreaterThan(5.7);
  });

  it('cover any sound in order, with finite vectors of one length', async () => {
    const { length } = await vectorOf(word);
    const seconds = fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 500, max: 2500 }));
    const part = fc
      .tuple(
        seconds,
        fc.constantFrom(silence, () => 1, tone(60), tone(700), tone(3000)),
      )
      .map(([milliseconds, sound]) => [milliseconds / 1000, sound]);
    await fc.assert(
      fc.asyncProperty(fc.array(part, { minLength: 1, maxLength: 30, size: 'max' }), async (parts) => {
        const { sound, seconds, moments } = await describeWav(wav(sequence(...parts), { rate: 8000 }));
        expect(moments.length).toBeLessThanOrEqual(12);
        expect([...moments.map(({ start }) => start), seconds]).toEqual([
          0,
          ...moments.map(({ end }) => end),
        ]);
        expect(moments.every(({ start, end }) => start < end)).toBe(true);
        for (const vector of [sound, ...moments.flatMap((moment) => moment.sound ?? [])]) {
          expect(vector.filter(Number.isFinite)).toHaveLength(length);
        }
      }),
      { numRuns: 15 },
    );
  });
});
