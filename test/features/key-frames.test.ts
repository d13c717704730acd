import { execFileSync } from 'node:child_process';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { keyFrameFiles } from '../../src/features/key-frames';
import { workspace } from '../fixtures/workspace';

test('a picture to send is an upright JPEG of at most 1,024 pixels a side, with no metadata', async () => {
  const photo = await sharp({ create: { width: 2048, height: 512, channels: 3, background: 'red' } })
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD0: { Artist: 'Ada Private' }, IFD3: { GPSLatitude: '51/1 30/1 0/1' } })
    .jpeg()
    .toBuffer();
  expect(photo.includes('Ada Private')).toBe(true);
  const [sent] = await keyFrameFiles(workspace({ 'a.jpg': photo }).at('a.jpg'), {});
  const { format, width, height, exif, xmp, iptc, icc } = await sharp(sent).metadata();
  expect({ format, width, height, exif, xmp, iptc, icc }).toEqual({
    format: 'jpeg',
    width: 256,
    height: 1024,
  });
});

test("a clip's key frames span it in order", async () => {
  const path = workspace().at('a.mp4');
  const scenes = 'color=red:s=96x54:d=3[a];color=blue:s=96x54:d=3[b];[a][b]concat[out0]';
  execFileSync('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', scenes, path]);
  const frames = await Promise.all((await keyFrameFiles(path, {})).map((frame) => sharp(frame).stats()));
  expect(frames.map(({ dominant }) => (dominant.r > dominant.b ? 'red' : 'blue'))).toEqual([
    'red',
    'red',
    'blue',
    'blue',
  ]);
});

test('an icon is enlarged', async () => {
  const icon = '<svg xmlns="http://www.w3.org/2000/svg" width="16" height="8"><circle r="8"/></svg>';
  const [sent] = await keyFrameFiles(workspace({ 'a.svg': icon }).at('a.svg'), {});
  expect(await sharp(sent).metadata()).toMatchObject({ width: 384, height: 192 });
});

test('a sound has no picture to send', async () => {
  await expect(keyFrameFiles('a.wav', {})).rejects.toThrow('no picture');
});
