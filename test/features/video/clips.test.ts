import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { findFfmpeg } from '../../../src/features/ffmpeg/find';
import { runFfmpeg } from '../../../src/features/ffmpeg/index';
import { NoFfmpeg } from '../../../src/features/kinds';
import { describePicture } from '../../../src/features/picture/index';
import { readApart, readFootage } from '../../../src/features/video/footage';
import { clipExtractor } from '../../../src/features/video/index';

const tools = {};
const folder = mkdtempSync(join(tmpdir(), 'captionwalk-clips-'));
afterAll(() => rmSync(folder, { recursive: true }));

function make(name, sources, ...options) {
  const path = join(folder, name);
  execFileSync('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', sources, ...options, path]);
  return path;
}

const redThenBlue = (seconds, rate = 10) =>
  `color=red:s=96x54:r=${rate}:d=${seconds / 2}[a];color=blue:s=96x54:r=${rate}:d=${seconds / 2}[b];[a][b]concat[out0]`;
const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));

async function colourOf(webp) {
  const [red, , blue] = (await sharp(webp).stats()).channels;
  return red.mean > blue.mean ? 'red' : 'blue';
}

test('without ffmpeg, the message says what is needed', async () => {
  const failure = clipExtractor.describe(join(folder, 'a.mp4'), { ...tools, ffmpeg: join(folder, 'none') });
  await expect(failure).rejects.toThrow(NoFfmpeg);
  await expect(failure).rejects.toThrow(/ffmpeg cannot be run at .*none/);
});

test('an empty file is called empty', async () => {
  const path = join(folder, 'empty.mp4');
  writeFileSync(path, '');
  await expect(clipExtractor.describe(path, tools)).rejects.toThrow('The file is empty');
});

describe.skipIf(!findFfmpeg())('with ffmpeg', () => {
  test('each moment has its own picture, motion and sound', async () => {
    const path = make('both.mp4', `${redThenBlue(6)};sine=d=1,apad=whole_len=264600[out1]`);
    const { seconds, moments, sound, picture } = await clipExtractor.describe(path, tools);
    expect(seconds).toBeCloseTo(6, 0);
    expect(moments.map(({ start }) => start)).toEqual([0, moments[0].end, moments[1].end]);
    expect(moments[2].end).toBe(seconds);
    expect(moments.map((moment) => Boolean(moment.sound))).toEqual([true, false, false]);
    expect(moments.map(({ motion }) => motion.filter(Number.isFinite).length)).toEqual([167, 167, 167]);
    expect(sound).toBeDefined();
    const apart = distance(moments[0].picture, moments[2].picture);
    expect(apart).toBeGreaterThan(0.3);
    expect(distance(picture, moments[0].picture)).toBeCloseTo(apart / 2, 1);
    expect((await clipExtractor.listen(path, 0, 1, tools)).seconds).toBeCloseTo(1, 1);
  });

  test('a short clip is read in one run as it is in several, whatever clip came before', async () => {
    const sources = 'testsrc=s=96x54:d=4.5[out0];sine=d=4[out1]';
    const paths = [
      make('usual.mp4', sources),
      make('swapped.mkv', sources, '-map', '0:1', '-map', '0:0'),
      make('mute.mp4', sources, '-an'),
    ];
    const digestOf = ({ shots, recording }) => ({
      shots: shots.map((frames) => frames.map(({ rgb }) => hash('sha1', rgb))),
      sound: recording && hash('sha1', recording.excerpts[0].samples),
    });
    for (const path of paths) {
      const footage = await readFootage(path, tools);
      expect(digestOf(footage)).toEqual(digestOf(await readApart(footage.clip)));
      expect(Boolean(footage.recording)).toBe(!path.endsWith('mute.mp4'));
    }
  });

  test('a sound track that cannot be decoded leaves the pictures', async () => {
    const path = make('odd.mkv', 'testsrc=s=96x54:d=1[out0];sine=d=1[out1]', '-c:a', 'flac');
    writeFileSync(path, readFileSync(path, 'latin1').replace('A_FLAC', 'A_NONE'), 'latin1');
    expect(Object.keys(await clipExtractor.describe(path, tools))).toEqual([
      'picture',
      'motion',
      'seconds',
      'moments',
    ]);
  });

  test('a clip that is playing shows the frame of each time, and of the file as it is now', async () => {
    const path = make('played.mp4', redThenBlue(8));
    const colours = [];
    for (const at of [2.8, 2.9, 3.1, 3.8, 4.1, 5.9, 6.1, 7.7])
      colours.push(await colourOf(await clipExtractor.frame(path, at, 64, tools)));
    expect(colours).toEqual([...Array(4).fill('red'), ...Array(4).fill('blue')]);
    make('played.mp4', 'color=red:s=96x54:d=8', '-y');
    expect(await colourOf(await clipExtractor.frame(path, 7.7, 64, tools))).toBe('red');
  });

  test('a clip of one frame is described as that picture is', async () => {
    const still = make('still.png', 'testsrc=s=160x120', '-frames:v', '1');
    const path = make('still.mov', 'testsrc=s=160x120', '-frames:v', '1', '-c:v', 'png');
    const { picture, moments, sound } = await clipExtractor.describe(path, tools);
    expect(picture).toEqual((await describePicture(readFileSync(still))).picture);
    expect(moments).toHaveLength(1);
    expect(sound).toBeUndefined();
    expect(await clipExtractor.listen(path, 0, 1, tools)).toBeUndefined();
    const { regions, boxes } = await clipExtractor.describe(path, { regional: true });
    expect({ regions, boxes }).toEqual(await describePicture(readFileSync(still), { regional: true }));
  });

  test('hours with a frame every ten minutes are seen from end to end', async () => {
    const path = make('hours.mkv', redThenBlue(7200, '1/600'));
    const { seconds, moments } = await clipExtractor.describe(path, tools);
    expect(seconds).toBeGreaterThanOrEqual(6600);
    expect(moments).toHaveLength(8);
    expect(distance(moments[0].picture, moments[6].picture)).toBeGreaterThan(0.3);
    expect(await colourOf(await clipExtractor.frame(path, 3500, 64, tools))).toBe('red');
    expect(await colourOf(await clipExtractor.frame(path, 3700, 64, tools))).toBe('blue');
  });

  test('a recording that states no length is measured, and a time past its end shows its end', async () => {
    const path = make('live.mkv', redThenBlue(4), '-live', '1');
    expect((await clipExtractor.describe(path, tools)).seconds).toBeCloseTo(4, 0);
    expect(await colourOf(await clipExtractor.frame(path, 99, 64, tools))).toBe('blue');
  });

  test('a clip that broke off is described as far as it goes', async () => {
    const path = make('cut.mkv', 'testsrc=s=96x54:r=5:d=20', '-c:v', 'mjpeg');
    const bytes = readFileSync(path);
    writeFileSync(path, bytes.subarray(0, bytes.length / 4));
    const { seconds, moments } = await clipExtractor.describe(path, tools);
    expect(seconds).toBeLessThan(6);
    expect(moments.at(-1).picture).toBeDefined();
  });

  test('frames are upright, with square pixels', async () => {
    const path = make('turned.mp4', 'testsrc=s=64x64:d=1,setsar=2');
    const shapeOf = async () => {
      const { width, height } = await sharp(await clipExtractor.frame(path, 0, 256, tools)).metadata();
      return width / height;
    };
    expect(await shapeOf()).toBe(2);
    // The track header's matrix, as a phone that is held upright writes it. ffmpeg's option for it varies.
    const bytes = readFileSync(path);
    const matrix = bytes.indexOf('tkhd') + 44;
    for (const [i, value] of [0, 1, 0, -1, 0].entries()) bytes.writeInt32BE(value << 16, matrix + 4 * i);
    writeFileSync(path, bytes);
    expect(await shapeOf()).toBe(0.5);
  });

  test.each([
    ['160x90', 128, 96],
    ['90x160', 96, 128],
  ])('the strip of a %s clip is squarish', async (size, width, height) => {
    const strip = await clipExtractor.thumbnail(make(`${size}.mp4`, `testsrc=s=${size}:d=1`), 128, tools);
    expect(await sharp(strip).metadata()).toMatchObject({ format: 'webp', width, height });
  });

  test('sound with cover art is a sound, whatever its name', async () => {
    const cover = make('cover.png', 'testsrc=s=32x32', '-frames:v', '1');
    const options = ['-map', '0', '-map', '1', '-c:v', 'copy', '-disposition:v', 'attached_pic'];
    const description = await clipExtractor.describe(
      make('song.mp4', 'sine=d=1', '-i', cover, ...options),
      tools,
    );
    expect(Object.keys(description).sort()).toEqual(['moments', 'seconds', 'sound']);
  });

  test('a name is only a name', async () => {
    const path = join(folder, "-i %d $(x) 'é.mp4");
    copyFileSync(make('plain.mp4', 'testsrc=s=32x32:d=1'), path);
    expect((await clipExtractor.describe(path, tools)).seconds).toBe(1);
  });

  test('a list of other files is refused, and so is a file of something else', async () => {
    make('listed.mp4', 'testsrc=s=32x32:d=1');
    const path = join(folder, 'list.mp4');
    writeFileSync(path, 'ffconcat version 1.0\nfile listed.mp4\n');
    await expect(clipExtractor.describe(path, tools)).rejects.toThrow(/is a playlist/);
    writeFileSync(path, 'Not found');
    await expect(clipExtractor.describe(path, tools)).rejects.toThrow(
      /^The file is .*not a sound or a clip$/,
    );
  });

  test('ffmpeg is stopped at the limit of its output', async () => {
    const job = { input: ['-stream_loop', '-1'], output: ['-f', 'rawvideo'], maxBytes: 100_000 };
    expect(await runFfmpeg(make('loop.mp4', 'testsrc=s=32x32:d=1'), tools, job)).toHaveLength(100_000);
  });
});
