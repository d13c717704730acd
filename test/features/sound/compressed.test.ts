import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { soundExtractor } from '../../../src/features/sound';
import { describeWav, distance, folder, save, sequence, syllables, tone, wav } from './sounds';

const tools = {};

function encode(bytes, name, ...options) {
  const path = join(folder, name);
  execFileSync('ffmpeg', ['-v', 'error', '-i', save(bytes), ...options, path]);
  return path;
}

describe.skipIf(spawnSync('ffmpeg', ['-version']).status !== 0)('with ffmpeg', () => {
  const word = wav(sequence(...syllables(500, 1200, 2400)), { rate: 44100, channels: 2 });

  it.each([['a.mp3'], ['a.flac'], ['a.ogg'], ['a.m4a'], ['adpcm.wav', '-c:a', 'adpcm_ima_wav']])(
    '%s is described like the WAV that it was made from',
    async (...target) => {
      const { sound, seconds } = await soundExtractor.describe(encode(word, ...target), tools);
      const original = await describeWav(word);
      const other = await describeWav(wav(sequence(...syllables(2400, 1200, 500))));
      expect(seconds).toBeCloseTo(0.75, 1);
      expect(distance(sound, original.sound)).toBeLessThan(distance(sound, other.sound) / 5);
    },
  );

  it('files that are read together are described as each is alone, and a bad one costs only itself', async () => {
    const good = ['mp3', 'ogg', 'flac'].map((kind, i) =>
      encode(wav(sequence([0.3 * (i + 1), tone(400 * (i + 1))])), `together.${kind}`),
    );
    const describeOne = (path) => soundExtractor.describe(path, tools).catch(({ message }) => message);
    const alone = [];
    for (const path of good) alone.push(await describeOne(path));
    expect(alone.map(({ seconds }) => seconds.toFixed(1))).toEqual(['0.3', '0.6', '0.9']);
    expect(await Promise.all(good.map(describeOne))).toEqual(alone);
    expect(await Promise.all([...good, save('some words'), ...good].map(describeOne))).toEqual([
      ...alone,
      expect.stringMatching(/^The file is damaged/),
      ...alone,
    ]);
  });

  it('of two tracks, the default is heard', async () => {
    const first = ['-f', 'lavfi', '-i', 'sine=d=2', '-map', '1', '-map', '0'];
    const path = encode(word, 'two.m4a', ...first, '-disposition:0', '0', '-disposition:1', 'default');
    expect((await soundExtractor.describe(path, tools)).seconds).toBeCloseTo(0.75, 1);
  });

  it('a long file is sampled from end to end, and plays from any time', async () => {
    const path = encode(wav(sequence([150, tone(300)], [50, tone(2000)]), { rate: 8000 }), 'long.flac');
    const { seconds, moments } = await soundExtractor.describe(path, tools);
    expect([seconds, ...moments.map(({ end }) => Math.round(end))]).toEqual([200, 150, 200]);
    expect((await soundExtractor.listen(path, 198, 10, tools)).seconds).toBeCloseTo(2, 1);
    expect(await soundExtractor.listen(path, 300, 10, tools)).toBeUndefined();
  });

  it('a file that is no sound is refused in one line', async () => {
    await expect(soundExtractor.describe(save('some words'), tools)).rejects.toThrow(
      /^The file is damaged.*$/,
    );
  });
});
