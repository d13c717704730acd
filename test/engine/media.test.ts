import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, renameSync, rmSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { companionMoves } from '../../src/engine/sidecar-pairing';
import { findFfmpeg } from '../../src/features/ffmpeg/find';
import { soundFolder } from '../editor/journeys/media.files';
import { drawPicture } from '../fixtures/pictures';
import { termsIn, workspace } from '../fixtures/workspace';

const ffmpeg = findFfmpeg();
const WAV_HEADER_BYTES = 44;

function sounds(files = {}) {
  const [space, made] = [workspace(files), soundFolder()];
  cpSync(made, space.folder, { recursive: true });
  rmSync(dirname(made), { recursive: true });
  return space;
}

/** A sound followed by silence, with a header that claims so many bytes. */
function lengthened(wav, bytes, present = bytes) {
  const long = Buffer.concat([wav], present);
  long.writeUInt32LE(bytes - 8, 4);
  long.writeUInt32LE(bytes - WAV_HEADER_BYTES, WAV_HEADER_BYTES - 4);
  return long;
}

const copiesIn = async (engine) =>
  (await engine.audit({ kinds: ['duplicate'] })).map(({ file, other }) => [file, other]);

describe('a folder of sounds', () => {
  it('gets suggestions, thumbnails and excerpts with neither ffmpeg nor the model', async () => {
    const { open, root } = sounds();
    const engine = open({ preset: 'default', ffmpeg: join(root, 'none') });
    const status = await engine.settled();
    expect(status).toMatchObject({ items: 14, media: ['sound'], model: undefined, needFfmpeg: undefined });
    const file = 'hum-whistle-new.wav';
    expect(termsIn(await engine.suggest(file, { top: 2 })).sort()).toEqual(['hum', 'whistle']);
    expect(await engine.thumbnail(file, 96)).toMatch(/^data:image\/webp/);
    expect(await engine.listen(file, 4)).toEqual({
      start: 4,
      end: 6,
      url: expect.stringMatching(/^data:audio\/wav;base64,UklGR/),
    });
    await expect(engine.listen(file, Number.NaN)).rejects.toThrow('not a time');
    await expect(engine.frame(file, 0, 96)).rejects.toThrow('not a clip');
    expect(await engine.problems()).toEqual([]);
  });

  it('has its exact copies found, beside pictures', async () => {
    const space = sounds({ 'hum-hiss.png': await drawPicture('sun', 1) });
    cpSync(space.at('hum-hiss.wav'), space.at('copy.wav'));
    const engine = space.open();
    expect(await copiesIn(engine)).toEqual([['copy.wav', 'hum-hiss.wav']]);
    expect(await engine.checkForTraining()).toEqual([]);
  });

  it('takes long files for copies only if every byte agrees', async () => {
    const space = sounds();
    const long = lengthened(readFileSync(space.at('hum-hiss.wav')), 20e6);
    space.write('long.wav', long);
    space.write('long copy.wav', long);
    space.write('long edit.wav', long.fill(1, 700_000, 700_001));
    for (const name of ['long', 'long copy', 'long edit']) utimesSync(space.at(`${name}.wav`), 1e9, 1e9);
    expect(await copiesIn(space.open())).toEqual([['long copy.wav', 'long.wav']]);
  });

  it('takes a sound larger than any picture may be, and knows it again after a move', async () => {
    const space = sounds();
    const wav = readFileSync(space.at('hum-hiss.wav'));
    space.write('long.wav', lengthened(wav, 3e9, wav.length));
    truncateSync(space.at('long.wav'), 3e9);
    const engine = space.open();
    await engine.settled();
    expect(await engine.problems()).toEqual([]);
    await engine.dismiss('long.wav', 'hum');
    renameSync(space.at('long.wav'), space.at('moved.wav'));
    await engine.refresh(['long.wav', 'moved.wav']);
    expect(await engine.focus('moved.wav')).toMatchObject({ indexed: true, dismissed: ['hum'] });
  });
});

it('moves a clip’s captions in every language, and its subtitles, along with it', async () => {
  const names = ['a.de.txt', 'a.en.txt', 'a.en.vtt', 'a.srt'];
  const { at } = workspace(Object.fromEntries(['a.mp4', 'ab.txt', ...names].map((name) => [name, ''])));
  const { further: moves } = await companionMoves([{ from: at('a.mp4'), to: at('b.mp4') }]);
  expect(moves.sort((a, b) => a.from.localeCompare(b.from))).toEqual(
    names.map((name) => ({ from: at(name), to: at(`b${name.slice(1)}`) })),
  );
});

it('draws a document as a page, at any size', async () => {
  const engine = workspace({ 'rye.md': '---\ntags: [bread]\n---\n# Rye\n' }).open();
  const [type, page] = (await engine.thumbnail('rye.md', 96)).split(';base64,');
  expect(type).toBe('data:image/svg+xml');
  expect(atob(page)).toContain('Rye');
});

it('audits the documents of a subfolder, and never repairs one as if it were a caption', async () => {
  const post = '\ufeff---\ntags: [bread]\n---\nKnead the dough.\n\nThen bake it.\n';
  const picture = await drawPicture('sun', 1);
  const pictures = Object.fromEntries([1, 2, 3].map((number) => [`posts/sun-${number}.png`, picture]));
  const engine = workspace({ ...pictures, 'posts/a.md': post, 'posts/b.md': post }).open();
  expect(await engine.audit({ within: 'posts', kinds: ['duplicate'] })).toContainEqual(
    expect.objectContaining({ file: 'posts/b.md', other: 'posts/a.md' }),
  );
  expect((await engine.checkForTraining()).map(({ file }) => file).sort()).toEqual(Object.keys(pictures));
});

describe('without ffmpeg', () => {
  it('counts the files that wait, and still reads, completes and edits their captions', async () => {
    const space = workspace({
      'a.mp4': 'undecoded',
      'a.txt': 'harbour, gulls',
      'b.mp3': 'undecoded',
      'sun.png': await drawPicture('sun', 1),
    });
    const engine = space.open({ ffmpeg: join(space.root, 'none') });
    expect(await engine.settled()).toMatchObject({ phase: 'ready', items: 3, needFfmpeg: 2 });
    expect(await engine.problems()).toEqual([]);
    expect((await engine.items()).map(({ indexed }) => indexed)).toEqual([false, false, true]);
    expect(termsIn((await engine.complete('b.mp3', 'har')).items)).toEqual(['harbour']);
    await engine.edit({ edits: [{ files: ['b.mp3'], add: ['gulls'] }] });
    expect(space.read('b.txt').trim()).toBe('gulls');
    expect(await engine.audit({ kinds: ['duplicate', 'outlier', 'orphan'] })).toEqual([]);
    space.remove('a.mp4');
    await engine.refresh(['a.mp4']);
    expect(await engine.settled()).toMatchObject({ needFfmpeg: 1 });
  });

  it.skipIf(!ffmpeg)('picks a clip up once ffmpeg is installed', async () => {
    const space = workspace();
    const sources = ['testsrc=s=160x120:r=8:d=2', 'sine=d=2'].flatMap((each) => ['-f', 'lavfi', '-i', each]);
    execFileSync(ffmpeg, ['-v', 'error', ...sources, space.at('clip.mp4')]);
    const engine = space.open({ ffmpeg: join(space.root, 'ffmpeg') });
    expect(await engine.settled()).toMatchObject({ needFfmpeg: 1 });
    symlinkSync(ffmpeg, join(space.root, 'ffmpeg'));
    await vi.waitFor(async () => expect((await engine.items())[0].indexed).toBe(true), 30_000);
    expect(await engine.settled()).toMatchObject({ needFfmpeg: undefined });
    expect(await engine.frame('clip.mp4', 1, 64)).toMatch(/^data:image\/webp/);
    expect((await engine.listen('clip.mp4')).end).toBeCloseTo(2, 0);
  });
});
